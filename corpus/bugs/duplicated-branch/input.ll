define void @f(i1 %cached, i1 %found) !prof !0 {
entry:
  br i1 %cached, label %reuse, label %decide, !prof !1
reuse:
  %valid = icmp eq i32 0, 0
  call void @onReuse()
  br label %decide
decide:
  %have = phi i1 [ %valid, %reuse ], [ %found, %entry ]
  br i1 %have, label %yes, label %no, !prof !2
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

declare void @onReuse()
declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 700, i32 300}
!2 = !{!"branch_weights", i32 750, i32 250}
