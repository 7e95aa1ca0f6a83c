; %c holds in 1 of 1000 runs.
; RUN: opt -S -passes='require<profile-summary>,function(select-optimize)' %s | FileCheck %s

; CHECK: br i1 %c.frozen, {{.*}}, !prof [[PROF:![0-9]+]]
; CHECK: [[PROF]] = !{!"branch_weights", i32 1, i32 999}

target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i1 %c, i32 %a, i32 %b) "target-cpu"="skylake" !prof !0 {
entry:
  %not = xor i1 %c, true
  %result = select i1 %not, i32 %a, i32 %b, !prof !1
  ret i32 %result
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 999, i32 1}
