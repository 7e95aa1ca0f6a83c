; Loop simplification merges the two exits, and the product of their weights overflows.
define void @f(i32 %size, i32 %limit) !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, %size
  br i1 %more, label %test, label %done, !prof !1
test:
  %fits = icmp ult i32 %i, %limit
  br i1 %fits, label %body, label %done, !prof !2
body:
  call void @work()
  %next = add i32 %i, 1
  br label %loop
done:
  ret void
}

declare void @work()

!0 = !{!"function_entry_count", i64 3000}
!1 = !{!"branch_weights", i32 4000000000, i32 4000000000}
!2 = !{!"branch_weights", i32 4000000000, i32 4000000000}
