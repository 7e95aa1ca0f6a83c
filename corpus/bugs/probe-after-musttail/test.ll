; A block's probe goes before a call that must be followed by its return, even
; if the call has no location.

; RUN: opt -S -passes=pseudo-probe %s | FileCheck %s

; CHECK-LABEL: define void @tail(
; CHECK-NEXT:    call void @llvm.pseudoprobe(
; CHECK-NEXT:    musttail call void @callee()
; CHECK-NEXT:    ret void
define void @tail() {
  musttail call void @callee()
  ret void
}

; CHECK-LABEL: define void @deopt(
; CHECK-NEXT:    call void @llvm.pseudoprobe(
; CHECK-NEXT:    call void (...) @llvm.experimental.deoptimize.isVoid()
; CHECK-NEXT:    ret void
define void @deopt() {
  call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
  ret void
}

declare void @callee()
declare void @llvm.experimental.deoptimize.isVoid(...)
