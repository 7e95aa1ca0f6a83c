define void @f(ptr %cells) !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %cell = getelementptr inbounds i32, ptr %cells, i64 %i
  store i32 7, ptr %cell
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 19
  br i1 %more, label %loop, label %done, !prof !1
done:
  ret void
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 18000, i32 1000}
