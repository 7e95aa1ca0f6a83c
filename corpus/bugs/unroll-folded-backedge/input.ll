define void @f() !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @work()
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 12
  br i1 %more, label %loop, label %done, !prof !1
done:
  ret void
}

declare void @work()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 11000, i32 1000}
