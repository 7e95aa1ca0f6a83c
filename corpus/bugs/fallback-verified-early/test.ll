; After a fallback, the verifier waits until V_WRITELANE has been made legal.

; REQUIRES: amdgpu-registered-target
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel -global-isel-abort=2 -verify-machineinstrs < %s 2>&1 | FileCheck %s

; CHECK: Instruction selection used fallback path for writelane
; CHECK: v_writelane_b32 v{{[0-9]+}}, s{{[0-9]+}}, m0
define amdgpu_kernel void @writelane(ptr addrspace(1) %p, i32 %value, i32 %lane) {
  %old = call i32 @llvm.amdgcn.workitem.id.x()
  %new = call i32 @llvm.amdgcn.writelane.i32(i32 %value, i32 %lane, i32 %old)
  store i32 %new, ptr addrspace(1) %p
  ; GlobalISel does not translate callbr.
  callbr void asm "", ""() to label %exit []

exit:
  ret void
}
