; The case 4 joins the default, whose weight then overflows. The case 32 is dead.
target triple = "x86_64-unknown-linux-gnu"

define void @f(i32 %kind) !prof !0 {
  call void @dispatch(i32 %kind)
  ret void
}

define internal void @dispatch(i32 %kind) !prof !0 {
entry:
  %low = and i32 %kind, 15
  switch i32 %low, label %other [
    i32 0, label %first
    i32 4, label %other
    i32 8, label %second
    i32 32, label %second
  ], !prof !1
first:
  call void @onFirst()
  ret void
second:
  call void @onSecond()
  ret void
other:
  call void @onOther()
  ret void
}

declare void @onFirst()
declare void @onSecond()
declare void @onOther()

!0 = !{!"function_entry_count", i64 8000000000}
!1 = !{!"branch_weights", i32 3000000000, i32 1500000000, i32 2000000000, i32 1500000000, i32 0}
