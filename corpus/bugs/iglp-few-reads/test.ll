; The single-wave strategy finishes on a region with fewer than four DS reads.

; REQUIRES: amdgpu-registered-target
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s

; CHECK: ds_read_b32
; CHECK: global_store_dword
define amdgpu_kernel void @kernel(ptr addrspace(3) %from, ptr addrspace(1) %to) {
  call void @llvm.amdgcn.iglp.opt(i32 1)
  %value = load i32, ptr addrspace(3) %from
  store i32 %value, ptr addrspace(1) %to
  ret void
}
