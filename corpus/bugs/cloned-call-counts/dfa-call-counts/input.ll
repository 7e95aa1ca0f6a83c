define void @f() !prof !0 {
entry:
  br label %loop
loop:
  %state = phi i32 [ 0, %entry ], [ %next, %latch ]
  switch i32 %state, label %done [
    i32 0, label %start
    i32 1, label %running
  ], !prof !1
start:
  br label %latch
running:
  br label %latch
latch:
  %next = phi i32 [ 1, %start ], [ 2, %running ]
  call void @work(), !prof !2
  br label %loop
done:
  ret void
}

declare void @work()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1000, i32 1000, i32 1000}
!2 = !{!"branch_weights", i32 2000}
