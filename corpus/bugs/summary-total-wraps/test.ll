; A total count that does not fit in 64 bits saturates, and the percentiles are
; shares of that.

; RUN: split-file %s %t
; RUN: opt -S -passes=sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll

;--- input.prof
f:18446744073709551615:1
 1: 10000000000000000000
 2: 9000000000000000000
 3: 100

;--- input.ll
; CHECK: !{!"TotalCount", i64 -1}
; CHECK: !{i32 990000, i64 9000000000000000000, i32 2}
define void @f() {
  ret void
}
