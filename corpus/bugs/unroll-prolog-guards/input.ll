define void @f(i32 %size) !prof !0 {
entry:
  %low = and i32 %size, 15
  %count = add nuw nsw i32 %low, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @work()
  %next = add nuw nsw i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done, !prof !1
done:
  ret void
}

declare void @work()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1500, i32 1000}
