define void @f() !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  %early = icmp ult i32 %i, 1
  br i1 %early, label %start, label %join, !prof !1
start:
  br label %join
join:
  %next = add nuw nsw i32 %i, 1
  %more = icmp ult i32 %next, 8
  br i1 %more, label %loop, label %done, !prof !2
done:
  ret void
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1000, i32 7000}
!2 = !{!"branch_weights", i32 7000, i32 1000}
