; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s

; CHECK: buffer_wbl2
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: global_store_dword

define amdgpu_kernel void @kernel(ptr addrspace(1) %flag) {
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
}
