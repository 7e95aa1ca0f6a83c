define void @f(i32 %kind) !prof !0 {
entry:
  %isOne = icmp eq i32 %kind, 1
  %isFive = icmp eq i32 %kind, 5
  %isEither = or i1 %isOne, %isFive
  br i1 %isEither, label %listed, label %other, !prof !1
listed:
  %isFirst = icmp eq i32 %kind, 1
  br i1 %isFirst, label %first, label %second, !prof !2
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

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 600, i32 400}
!2 = !{!"branch_weights", i32 590, i32 10}
