target triple = "x86_64-unknown-linux-gnu"

define void @f(i32 %x) {
entry:
  switch i32 %x, label %other [
    i32 10, label %a
    i32 20, label %b
    i32 30, label %c
    i32 100, label %hot
    i32 101, label %d
    i32 200, label %e
    i32 300, label %g
  ], !prof !0
other:
  call void @other()
  ret void
a:
  call void @a()
  ret void
b:
  call void @b()
  ret void
c:
  call void @c()
  ret void
hot:
  call void @hot()
  ret void
d:
  call void @d()
  ret void
e:
  call void @e()
  ret void
g:
  call void @g()
  ret void
}

declare void @other()
declare void @a()
declare void @b()
declare void @c()
declare void @hot()
declare void @d()
declare void @e()
declare void @g()

!0 = !{!"branch_weights", i32 400, i32 100, i32 100, i32 100, i32 270, i32 10, i32 10, i32 10}
