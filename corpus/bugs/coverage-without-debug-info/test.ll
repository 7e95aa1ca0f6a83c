; A function without debug info gets its warnings under the module's name.

; RUN: split-file %s %t
; RUN: opt -disable-output -passes=pseudo-probe,sample-profile -sample-profile-file=%t/a.prof \
; RUN:   -sample-profile-check-record-coverage=100 -sample-profile-check-sample-coverage=100 %t/a.ll 2>&1 | FileCheck %s

; CHECK: a.c: 1 of 2 available profile records
; CHECK: a.c: 1 of 2 available profile samples

;--- a.ll
source_filename = "a.c"

define void @f() "use-sample-profile" {
  ret void
}

;--- a.prof
f:3:1
 1: 1
 2: 1
 !CFGChecksum: 4294967295
