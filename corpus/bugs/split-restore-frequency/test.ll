; The block that the pass splits off has a frequency.
; RUN: llc -fast-isel -disable-select-optimize=false -print-machine-bfi -stop-after=shrink-wrap %s -o /dev/null 2>&1 | FileCheck %s

; CHECK: - BB3

target triple = "x86_64-unknown-linux-gnu"
@out = external dso_local global [4 x i64]

define void @f() {
  %v0 = fdiv float zeroinitializer, 3.000000e+00
  %v1 = fptosi float %v0 to i32
  %v2 = select i1 false, i32 %v1, i32 0, !prof !0
  %v3 = shl i32 %v2, 6
  %v4 = add i32 %v3, 3
  %v5 = shl i32 %v4, 10
  store i32 %v5, ptr @out, align 4
  ret void
}

!0 = !{!"branch_weights", i32 8969, i32 54}
