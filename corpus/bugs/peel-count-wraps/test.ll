; A peeled loop with an estimated trip count of 2^32 - 1 is not peeled again.

; RUN: opt -S -passes=loop-unroll %s | FileCheck %s

; CHECK:      entry:
; CHECK-NEXT:   br label %loop
; CHECK:      loop:
; CHECK-NEXT:   %more = call i1 @g()
; CHECK-NEXT:   br i1 %more, label %loop, label %exit
define void @f() !prof !0 {
entry:
  br label %loop

loop:
  %more = call i1 @g()
  br i1 %more, label %loop, label %exit, !prof !1, !llvm.loop !2

exit:
  ret void
}

declare i1 @g()

!0 = !{!"function_entry_count", i64 1}
!1 = !{!"branch_weights", i32 4294967294, i32 1}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.peeled.count", i32 1}
