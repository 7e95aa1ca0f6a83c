define void @f() {
entry:
  %low = and i32 0, 3
  %isSeven = icmp eq i32 %low, 7
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %isSeven, label %seven, label %latch
seven:
  br label %latch
latch:
  %next = add i32 %index, 1
  br i1 false, label %loop, label %done
done:
  ret void
}
