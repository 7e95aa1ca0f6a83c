define void @f(i1 %first, i1 %second) !prof !0 {
entry:
  br i1 %first, label %join, label %next
next:
  br i1 %second, label %join, label %neither
neither:
  br label %join
join:
  %either = phi i1 [ true, %entry ], [ true, %next ], [ %second, %neither ]
  br i1 %either, label %yes, label %no, !prof !1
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
!1 = !{!"branch_weights", i32 300, i32 700}
