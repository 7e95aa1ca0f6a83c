define void @f(i1 %cancelled) !prof !0 {
entry:
  br label %loop
loop:
  br i1 %cancelled, label %no, label %body, !prof !1
body:
  %more = call i1 @step()
  br i1 %more, label %loop, label %yes, !prof !2
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

declare i1 @step()
declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 500, i32 5000}
!2 = !{!"branch_weights", i32 4500, i32 500}
