; %x is positive in 900 of 1000 runs.
; RUN: opt -S -passes=instcombine %s | FileCheck %s

; CHECK-LABEL: @turned(
; CHECK: select i1 %{{.*}}, float %x, float 0.000000e+00, !prof [[PROF:![0-9]+]]
; CHECK-LABEL: @in_order(
; CHECK: select i1 %{{.*}}, float %x, float 0.000000e+00, !prof [[PROF]]
; CHECK: [[PROF]] = !{!"branch_weights", i32 900, i32 100}

define i32 @turned(float %x) !prof !0 {
  %low = fcmp ule float %x, 0.0
  %whole = fptosi float %x to i32
  %result = select i1 %low, i32 0, i32 %whole, !prof !1
  ret i32 %result
}

define i32 @in_order(float %x) !prof !0 {
  %high = fcmp ogt float %x, 0.0
  %whole = fptosi float %x to i32
  %result = select i1 %high, i32 %whole, i32 0, !prof !2
  ret i32 %result
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 100, i32 900}
!2 = !{!"branch_weights", i32 900, i32 100}
