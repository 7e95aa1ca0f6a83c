define void @f(i1 %isLeft, i1 %isOn, i32 %size) !prof !0 {
entry:
  br i1 %isLeft, label %left, label %right, !prof !1
left:
  br i1 %isOn, label %again, label %join, !prof !2
right:
  br i1 %isOn, label %join, label %again, !prof !3
again:
  br i1 %isOn, label %ask, label %inner, !prof !4
ask:
  %isSmall = icmp ult i32 %size, 4
  br label %inner
inner:
  %both = phi i1 [ %isSmall, %ask ], [ false, %again ]
  br label %join
join:
  %either = phi i1 [ %both, %inner ], [ true, %left ], [ true, %right ]
  br i1 %either, label %yes, label %no, !prof !5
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
!1 = !{!"branch_weights", i32 900, i32 100}
!2 = !{!"branch_weights", i32 300, i32 600}
!3 = !{!"branch_weights", i32 50, i32 50}
!4 = !{!"branch_weights", i32 300, i32 50}
!5 = !{!"branch_weights", i32 750, i32 250}
