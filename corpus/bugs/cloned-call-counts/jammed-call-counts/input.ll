define void @f(ptr noalias %sums, ptr noalias %values) !prof !0 {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %outer.end ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %sum = phi i32 [ %i, %outer ], [ %sum.next, %inner ]
  %from = getelementptr inbounds i32, ptr %values, i32 %j
  %value = load i32, ptr %from
  %sum.next = call i32 @mix(i32 %sum, i32 %value), !prof !3
  %j.next = add nuw nsw i32 %j, 1
  %more.inner = icmp ult i32 %j.next, 2
  br i1 %more.inner, label %inner, label %outer.end, !prof !1
outer.end:
  %total = phi i32 [ %sum.next, %inner ]
  %to = getelementptr inbounds i32, ptr %sums, i32 %i
  store i32 %total, ptr %to
  %i.next = add nuw nsw i32 %i, 1
  %more.outer = icmp ult i32 %i.next, 16
  br i1 %more.outer, label %outer, label %done, !prof !2
done:
  ret void
}

declare i32 @mix(i32, i32) nounwind readnone willreturn

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 16000, i32 16000}
!2 = !{!"branch_weights", i32 15000, i32 1000}
!3 = !{!"branch_weights", i32 32000}
