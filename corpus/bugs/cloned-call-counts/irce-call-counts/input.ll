define void @f() !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %inside = icmp slt i32 %i, 40
  br i1 %inside, label %body, label %outside, !prof !1
body:
  call void @work(), !prof !3
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 50
  br i1 %more, label %loop, label %done, !prof !2
outside:
  call void @fail()
  ret void
done:
  ret void
}

declare void @work()
declare void @fail()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 40000, i32 1000}
!2 = !{!"branch_weights", i32 40000, i32 0}
!3 = !{!"branch_weights", i32 40000}
