; The result goes by %q, which holds in 300 of 1000 runs.
; RUN: opt -S -passes=instcombine %s | FileCheck %s

; CHECK: %result = select i1 %q, i32 0, i32 %left, !prof [[PROF:![0-9]+]]
; CHECK: [[PROF]] = !{!"branch_weights", i32 300, i32 700}

define i32 @f(i1 %p, i1 %q, i32 %a, i32 %b) !prof !0 {
  %left = select i1 %p, i32 %a, i32 %b, !prof !1
  %right = select i1 %q, i32 %left, i32 0, !prof !2
  %result = xor i32 %left, %right
  ret i32 %result
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 990, i32 10}
!2 = !{!"branch_weights", i32 300, i32 700}
