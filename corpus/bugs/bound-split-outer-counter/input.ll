define void @f() {
entry:
  br label %loop
loop:
  %column = phi i32 [ 0, %entry ], [ %nextColumn, %latch ], [ %nextColumn, %rowDone ]
  %row = phi i32 [ 0, %entry ], [ %row, %latch ], [ %nextRow, %rowDone ]
  %isFirstRow = icmp eq i32 %row, 0
  br i1 %isFirstRow, label %first, label %latch
first:
  br label %latch
latch:
  %nextColumn = add i32 %column, 1
  %again = icmp ult i32 %nextColumn, 0
  br i1 %again, label %loop, label %rowDone
rowDone:
  %nextRow = add i32 %row, 1
  br label %loop
}
