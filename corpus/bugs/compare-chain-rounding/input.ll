define void @f(i32 %kind) !prof !0 {
entry:
  %isOne = icmp eq i32 %kind, 1
  %isSix = icmp eq i32 %kind, 6
  %isEither = or i1 %isOne, %isSix
  br i1 %isEither, label %yes, label %no, !prof !1
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1, i32 1}
