; RUN: opt -S -passes=instcombine %s | FileCheck %s

; %q holds in 100 runs, and the old condition of %inner did in 900.
; CHECK: %inner = select i1 %q, i32 %x, i32 7, !prof [[UNKNOWN:![0-9]+]]
; CHECK: [[UNKNOWN]] = !{!"unknown", !"instcombine"}

define i32 @f(i1 %p, i1 %q, i32 %x, ptr %out) !prof !0 {
  %seen = select i1 %q, i32 %x, i32 3, !prof !1
  store i32 %seen, ptr %out
  %differ = xor i1 %p, %q
  %inner = select i1 %differ, i32 %x, i32 7, !prof !2
  %outer = select i1 %p, i32 0, i32 %inner, !prof !3
  ret i32 %outer
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 100, i32 900}
!2 = !{!"branch_weights", i32 900, i32 100}
!3 = !{!"branch_weights", i32 800, i32 200}
