define void @f(i32 %kind) !prof !0 {
entry:
  switch i32 %kind, label %last [
    i32 1, label %join
    i32 5, label %join
  ], !prof !1
last:
  %isNine = icmp eq i32 %kind, 9
  br label %join
join:
  %isListed = phi i1 [ true, %entry ], [ true, %entry ], [ %isNine, %last ]
  br i1 %isListed, label %yes, label %no, !prof !2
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
!1 = !{!"branch_weights", i32 900, i32 60, i32 40}
!2 = !{!"branch_weights", i32 110, i32 890}
