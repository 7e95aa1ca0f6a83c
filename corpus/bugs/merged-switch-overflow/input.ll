define void @f(i32 %kind) !prof !0 {
entry:
  %isFirst = icmp eq i32 %kind, 1
  br i1 %isFirst, label %first, label %test, !prof !1
test:
  %isSecond = icmp eq i32 %kind, 5
  br i1 %isSecond, label %second, label %other, !prof !1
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
!1 = !{!"branch_weights", i32 4000000000, i32 4000000000}
