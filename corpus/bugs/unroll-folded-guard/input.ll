define void @f(i32 %n) !prof !0 {
entry:
  br label %outer
outer:
  %round = phi i32 [ 0, %entry ], [ %round.next, %latch ]
  %trips = add nuw nsw i32 %round, 6
  br label %loop
loop:
  %i = phi i32 [ 0, %outer ], [ %next, %loop ]
  call void @body()
  %next = add nuw nsw i32 %i, 1
  %done = icmp uge i32 %next, %trips
  br i1 %done, label %latch, label %loop, !prof !1
latch:
  %round.next = add nuw nsw i32 %round, 1
  %again = icmp ult i32 %round.next, 2
  br i1 %again, label %outer, label %exit, !prof !2
exit:
  ret void
}

declare void @body()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 2000, i32 11000}
!2 = !{!"branch_weights", i32 1000, i32 1000}
