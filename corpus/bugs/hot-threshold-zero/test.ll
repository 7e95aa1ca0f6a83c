; A percentile whose share of the total is less than one covers the largest count.

; RUN: split-file %s %t
; RUN: opt -S -passes=sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll
; RUN: opt -S -passes=sample-profile -sample-profile-file=%t/input.prof -profile-summary-cutoff-hot=10000 %t/input.ll | FileCheck %t/input.ll

;--- input.prof
f:50:45
 1: 45
 2: 5

;--- input.ll
; CHECK: !{i32 10000, i64 45, i32 1}
; CHECK: !{i32 999999, i64 5, i32 2}
define void @f() {
  ret void
}
