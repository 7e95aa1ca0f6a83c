define void @f(i32 %kind, i32 %size) !prof !0 {
entry:
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %latch ]
  switch i32 %kind, label %latch [
    i32 1, label %first
    i32 2, label %stop
  ], !prof !1
first:
  call void @onFirst()
  br label %latch
latch:
  %next = add i32 %index, 1
  %again = icmp ult i32 %next, %size
  br i1 %again, label %loop, label %done, !prof !2
stop:
  call void @onStop()
  ret void
done:
  ret void
}

declare void @onFirst()
declare void @onStop()

!0 = !{!"function_entry_count", i64 6000000000}
!1 = !{!"branch_weights", i32 2500000000, i32 2500000000, i32 1000000000}
!2 = !{!"branch_weights", i32 0, i32 2500000000}
