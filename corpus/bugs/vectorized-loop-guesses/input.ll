define void @f(i32 %size, ptr %out) !prof !0 {
entry:
  %low = and i32 %size, 7
  %count = add nuw nsw i32 %low, 12
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr inbounds i32, ptr %out, i32 %i
  store i32 %i, ptr %slot
  %next = add nuw nsw i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done, !prof !1
done:
  ret void
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 15000, i32 1000}
