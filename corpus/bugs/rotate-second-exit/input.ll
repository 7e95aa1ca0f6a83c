define void @f() !prof !0 {
entry:
  br label %loop
loop:
  %more = call i1 @hasNext()
  br i1 %more, label %body, label %no, !prof !1
body:
  %found = call i1 @matches()
  br i1 %found, label %yes, label %latch, !prof !2
latch:
  call void @advance()
  br label %loop
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

declare i1 @hasNext()
declare i1 @matches()
declare void @advance()
declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1600, i32 200}
!2 = !{!"branch_weights", i32 800, i32 800}
