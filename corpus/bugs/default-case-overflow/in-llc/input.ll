target triple = "x86_64-unknown-linux-gnu"

define void @f(i32 %x) {
entry:
  switch i32 %x, label %other [
    i32 1, label %other
    i32 2, label %a
  ], !prof !0
other:
  call void @other()
  ret void
a:
  call void @a()
  ret void
}

declare void @other()
declare void @a()

!0 = !{!"branch_weights", i32 3000000000, i32 2000000000, i32 2500000000}
