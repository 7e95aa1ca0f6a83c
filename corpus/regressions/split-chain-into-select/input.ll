; ModuleID = 'input.ll'
source_filename = "input.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f0(i32 %a, i32 %b, i32 %n, i32 %w, i1 %p, i1 %q, i1 %r) !prof !0 {
entry:
  %t3 = and i32 %b, 7
  %t11 = and i32 %a, 3
  %t4 = icmp eq i32 %t3, 1
  %t5 = icmp eq i32 %t3, 5
  %t6 = select i1 %t4, i1 true, i1 %t5, !prof !1
  br i1 %t6, label %then1, label %else2, !prof !2

then1:                                            ; preds = %entry
  %t10 = icmp eq i32 %t3, 1
  br i1 %t10, label %then8, label %next9, !prof !3

next9:                                            ; preds = %then1
  %t12 = icmp eq i32 %t11, 2
  br i1 %t12, label %then8, label %end7, !prof !4

then8:                                            ; preds = %next9, %then1
  %t17 = icmp eq i32 %t11, 2
  br i1 %t17, label %then14, label %next16, !prof !5

next16:                                           ; preds = %then8
  br i1 %p, label %then14, label %else15, !prof !6

then14:                                           ; preds = %next16, %then8
  br label %end13

else15:                                           ; preds = %next16
  switch i32 %t11, label %default19 [
    i32 0, label %end18
    i32 1, label %end18
    i32 2, label %default19
    i32 3, label %case20
    i32 4, label %case20
    i32 5, label %case20
    i32 6, label %end18
    i32 7, label %end18
    i32 8, label %end18
  ], !prof !7

case20:                                           ; preds = %else15, %else15, %else15
  %t26 = select i1 false, i32 0, i32 0, !prof !8
  br label %end18

default19:                                        ; preds = %else15, %else15
  %t29 = icmp eq i32 0, 1
  %t31 = select i1 %t29, i32 0, i32 1
  br label %end18

end18:                                            ; preds = %default19, %case20, %else15, %else15, %else15, %else15, %else15
  %v27.2 = phi i32 [ 0, %default19 ], [ %t26, %case20 ], [ 0, %else15 ], [ 0, %else15 ], [ 0, %else15 ], [ 0, %else15 ], [ 0, %else15 ]
  %v32.2 = phi i32 [ %t31, %default19 ], [ 0, %case20 ], [ 0, %else15 ], [ 0, %else15 ], [ 0, %else15 ], [ 0, %else15 ], [ 0, %else15 ]
  br label %end13

end13:                                            ; preds = %end18, %then14
  %v27.1 = phi i32 [ 0, %then14 ], [ %v27.2, %end18 ]
  %v32.1 = phi i32 [ 0, %then14 ], [ %v32.2, %end18 ]
  br label %end7

end7:                                             ; preds = %end13, %next9
  %v27.0 = phi i32 [ %v27.1, %end13 ], [ 0, %next9 ]
  %v32.0 = phi i32 [ %v32.1, %end13 ], [ 0, %next9 ]
  br label %end0

else2:                                            ; preds = %entry
  br i1 %p, label %then34, label %end33, !prof !9

then34:                                           ; preds = %else2
  br label %end33

end33:                                            ; preds = %then34, %else2
  br label %end0

end0:                                             ; preds = %end33, %end7
  %v27.3 = phi i32 [ %v27.0, %end7 ], [ 0, %end33 ]
  %v32.3 = phi i32 [ %v32.0, %end7 ], [ 0, %end33 ]
  br label %return

return:                                           ; preds = %end0
  %t37 = add i32 0, %v27.3
  %t39 = add i32 %t37, %v32.3
  ret i32 %t39
}
!0 = !{!"function_entry_count", i64 1404}
!1 = !{!"branch_weights", i32 783, i32 621}
!2 = !{!"branch_weights", i32 1161, i32 243}
!3 = !{!"branch_weights", i32 783, i32 378}
!4 = !{!"branch_weights", i32 243, i32 135}
!5 = !{!"branch_weights", i32 405, i32 621}
!6 = !{!"branch_weights", i32 216, i32 405}
!7 = !{!"branch_weights", i32 0, i32 54, i32 108, i32 0, i32 243, i32 0, i32 0, i32 0, i32 0, i32 0}
!8 = !{!"branch_weights", i32 0, i32 243}
!9 = !{!"branch_weights", i32 27, i32 216}
