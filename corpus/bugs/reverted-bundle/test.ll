; A GWS operation stays bundled with its wait when the schedule is reverted.

; REQUIRES: amdgpu-registered-target
; RUN: llc -mcpu=gfx90a -verify-machineinstrs -stop-after=machine-scheduler < %s | FileCheck %s

; CHECK:      BUNDLE
; CHECK-NEXT:   DS_GWS_SEMA_V
; CHECK-NEXT:   S_WAITCNT 0
; CHECK-NEXT: }
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %o) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %b = getelementptr <32 x i32>, ptr addrspace(1) %p, i32 %t
  %g0 = getelementptr <32 x i32>, ptr addrspace(1) %b, i64 0
  %v0 = load <32 x i32>, ptr addrspace(1) %g0
  %g1 = getelementptr <32 x i32>, ptr addrspace(1) %b, i64 64
  %v1 = load <32 x i32>, ptr addrspace(1) %g1
  %g2 = getelementptr <32 x i32>, ptr addrspace(1) %b, i64 128
  %v2 = load <32 x i32>, ptr addrspace(1) %g2
  %g3 = getelementptr <32 x i32>, ptr addrspace(1) %b, i64 192
  %v3 = load <32 x i32>, ptr addrspace(1) %g3
  call void @llvm.amdgcn.ds.gws.sema.v(i32 0)
  %h0 = getelementptr <32 x i32>, ptr addrspace(1) %b, i64 7
  store <32 x i32> %v0, ptr addrspace(1) %h0
  %h1 = getelementptr <32 x i32>, ptr addrspace(1) %b, i64 71
  store <32 x i32> %v1, ptr addrspace(1) %h1
  %h2 = getelementptr <32 x i32>, ptr addrspace(1) %b, i64 135
  store <32 x i32> %v2, ptr addrspace(1) %h2
  %h3 = getelementptr <32 x i32>, ptr addrspace(1) %b, i64 199
  store <32 x i32> %v3, ptr addrspace(1) %h3
  ret void
}
declare void @llvm.amdgcn.ds.gws.sema.v(i32)
declare i32 @llvm.amdgcn.workitem.id.x()
