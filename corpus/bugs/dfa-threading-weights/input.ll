define void @f() !prof !0 {
entry:
  br label %loop
loop:
  %state = phi i32 [ 0, %entry ], [ %next, %latch ]
  %step = phi i32 [ 0, %entry ], [ %taken, %latch ]
  switch i32 %state, label %done [
    i32 0, label %start
    i32 1, label %running
  ], !prof !1
start:
  call void @onStart()
  br label %latch
running:
  call void @onRunning()
  br label %latch
latch:
  %next = phi i32 [ 1, %start ], [ 1, %running ]
  %taken = add i32 %step, 1
  %more = icmp ult i32 %taken, 4
  br i1 %more, label %loop, label %done, !prof !2
done:
  ret void
}

declare void @onStart()
declare void @onRunning()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 0, i32 1000, i32 3000}
!2 = !{!"branch_weights", i32 3000, i32 1000}
