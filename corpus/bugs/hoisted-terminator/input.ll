define void @f(i1 %rare, i1 %c) !prof !0 {
entry:
  br i1 %rare, label %seldom, label %often, !prof !1
seldom:
  call void @work()
  br i1 %c, label %yes, label %no, !prof !2
often:
  call void @work()
  br i1 %c, label %yes, label %no, !prof !3
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

declare void @work()
declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 100, i32 900}
!2 = !{!"branch_weights", i32 90, i32 10}
!3 = !{!"branch_weights", i32 10, i32 890}
