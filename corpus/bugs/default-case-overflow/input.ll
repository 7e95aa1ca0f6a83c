define void @f(i32 %kind) !prof !0 {
entry:
  switch i32 %kind, label %other [
    i32 0, label %first
    i32 4, label %other
    i32 8, label %second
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
!1 = !{!"branch_weights", i32 3000000000, i32 1500000000, i32 2000000000, i32 1500000000}
