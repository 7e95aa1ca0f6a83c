define void @f(i1 %cached) !prof !0 {
entry:
  br i1 %cached, label %decide, label %search, !prof !1
search:
  %found = call i1 @lookUp()
  br label %decide
decide:
  %have = phi i1 [ true, %entry ], [ %found, %search ]
  br i1 %have, label %yes, label %no, !prof !2
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

declare i1 @lookUp()
declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 700, i32 300}
!2 = !{!"branch_weights", i32 750, i32 250}
