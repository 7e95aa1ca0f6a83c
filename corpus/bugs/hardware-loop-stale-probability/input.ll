define void @f(ptr %cells) !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %cell = getelementptr i32, ptr %cells, i32 %i
  store i32 %i, ptr %cell
  %next = add nuw i32 %i, 1
  %last = icmp eq i32 %next, 10
  br i1 %last, label %done, label %loop, !prof !1
done:
  ret void
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1000, i32 9000}
