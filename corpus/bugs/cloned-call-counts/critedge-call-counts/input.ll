define void @f(i1 %cached) !prof !0 {
entry:
  br i1 %cached, label %decide, label %search, !prof !1
search:
  call void @lookUp(), !prof !2
  br label %decide
decide:
  call void @work(), !prof !3
  br i1 %cached, label %yes, label %no, !prof !1
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

declare void @lookUp()
declare void @work()
declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 700, i32 300}
!2 = !{!"branch_weights", i32 300}
!3 = !{!"branch_weights", i32 1000}
