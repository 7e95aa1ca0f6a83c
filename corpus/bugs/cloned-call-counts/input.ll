define void @f() !prof !0 {
entry:
  br label %loop
loop:
  %more = call i1 @hasNext(), !prof !1
  br i1 %more, label %body, label %done, !prof !2
body:
  call void @work(), !prof !3
  br label %loop
done:
  ret void
}

declare i1 @hasNext()
declare void @work()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 10000}
!2 = !{!"branch_weights", i32 9000, i32 1000}
!3 = !{!"branch_weights", i32 9000}
