define void @f() !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @work(), !prof !1
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %done, !prof !2
done:
  ret void
}

declare void @work()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 4000}
!2 = !{!"branch_weights", i32 3000, i32 1000}
