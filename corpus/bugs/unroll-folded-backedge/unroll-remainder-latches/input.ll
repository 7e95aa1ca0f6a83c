define void @f(i32 %size) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @work()
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %size
  br i1 %more, label %loop, label %done, !prof !0
done:
  ret void
}

declare void @work()

!0 = !{!"branch_weights", i32 6090, i32 1972}
