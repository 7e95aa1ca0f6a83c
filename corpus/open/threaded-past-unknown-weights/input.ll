; ModuleID = 'input.ll'
source_filename = "input.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f0(i32 %a, i32 %b, i32 %n, i32 %w, i1 %p, i1 %q, i1 %r) !prof !0 {
entry:
  %t4 = and i32 %a, 3
  br label %loop1

loop1:                                            ; preds = %next7, %entry
  %v0.0 = phi i32 [ %t4, %entry ], [ %t6, %next7 ]
  call void @mark0()
  %t6 = lshr i32 %v0.0, 1
  %t9 = icmp ne i32 %t6, 0
  br i1 %t9, label %next7, label %exit3, !prof !1

next7:                                            ; preds = %loop1
  %t10 = icmp eq i32 %w, 4
  br i1 %t10, label %loop1, label %exit3, !prof !2

exit3:                                            ; preds = %next7, %loop1
  %t14 = icmp eq i32 %w, 2
  %t15 = icmp eq i32 %w, 1
  %t16 = select i1 %t14, i1 true, i1 %t15, !prof !3
  br i1 %t16, label %then12, label %else13, !prof !4

then12:                                           ; preds = %exit3
  call void @mark1()
  br label %end11

else13:                                           ; preds = %exit3
  %t19 = icmp eq i32 %w, 0
  %t20 = icmp ne i32 %t4, 0
  %t21 = and i1 %t19, %t20
  br i1 %t21, label %then18, label %end17, !prof !5

then18:                                           ; preds = %else13
  call void @mark2()
  br label %end17

end17:                                            ; preds = %then18, %else13
  br label %end11

end11:                                            ; preds = %end17, %then12
  br label %return

return:                                           ; preds = %end11
  ret i32 0
}

declare void @mark0()

declare void @mark1()

declare void @mark2()
!0 = !{!"function_entry_count", i64 1872}
!1 = !{!"branch_weights", i32 198, i32 1728}
!2 = !{!"branch_weights", i32 54, i32 144}
!3 = !{!"branch_weights", i32 48, i32 1824}
!4 = !{!"branch_weights", i32 1638, i32 234}
!5 = !{!"branch_weights", i32 78, i32 156}
