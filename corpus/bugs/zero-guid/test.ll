; GUID zero stands for the root of the inline tree, so a probe may not have it.

; REQUIRES: x86-registered-target
; RUN: not llc -mtriple=x86_64-linux -filetype=obj %s -o /dev/null 2>&1 | FileCheck %s

; CHECK: error: pseudo probe GUID 0 is reserved
define void @f() {
  call void @llvm.pseudoprobe(i64 0, i64 1, i32 0, i64 -1)
  ret void
}

!llvm.pseudo_probe_desc = !{}
