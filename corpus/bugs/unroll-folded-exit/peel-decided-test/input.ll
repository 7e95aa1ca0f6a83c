define void @f(i32 %size) !prof !0 {
entry:
  %low = and i32 %size, 15
  %count = add nuw nsw i32 %low, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  %first = icmp eq i32 %i, 0
  br i1 %first, label %start, label %join, !prof !1
start:
  call void @onFirst()
  br label %join
join:
  call void @work()
  %next = add nuw nsw i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done, !prof !2
done:
  ret void
}

declare void @onFirst()
declare void @work()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1000, i32 11000}
!2 = !{!"branch_weights", i32 11000, i32 1000}
