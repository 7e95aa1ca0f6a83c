define void @f() !prof !0 {
entry:
  br label %loop
loop:
  %more = call i1 @step()
  br i1 %more, label %loop, label %done, !prof !1
done:
  ret void
}

declare i1 @step()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 11000, i32 1000}
