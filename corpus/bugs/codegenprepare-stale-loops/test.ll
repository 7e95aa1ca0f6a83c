; The unroller must not see the loop that has been folded away.
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare,loop-unroll)' %s | FileCheck %s

; CHECK: define void @f(
; CHECK-NOT: br
; CHECK: ret void

target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  br label %loop
loop:
  br i1 false, label %loop, label %done
done:
  ret void
}
