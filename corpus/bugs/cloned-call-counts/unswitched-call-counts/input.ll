define void @f(i1 %verbose) !prof !0 {
entry:
  br label %loop
loop:
  br i1 %verbose, label %log, label %latch, !prof !1
log:
  call void @print(), !prof !2
  br label %latch
latch:
  %more = call i1 @step(), !prof !3
  br i1 %more, label %loop, label %done, !prof !4
done:
  ret void
}

declare void @print()
declare i1 @step()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1000, i32 9000}
!2 = !{!"branch_weights", i32 1000}
!3 = !{!"branch_weights", i32 10000}
!4 = !{!"branch_weights", i32 9000, i32 1000}
