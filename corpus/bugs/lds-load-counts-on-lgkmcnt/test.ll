; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 < %s | FileCheck %s

; CHECK: ds_read_b32
; CHECK: global_load_dword {{.*}} lds
; CHECK: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: global_store_dword

define amdgpu_kernel void @kernel(ptr addrspace(1) %in, ptr addrspace(3) %now, ptr addrspace(3) %next) {
  %value = load i32, ptr addrspace(3) %now
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %in, ptr addrspace(3) %next, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  store i32 %value, ptr addrspace(1) %in
  ret void
}

declare void @llvm.amdgcn.global.load.lds(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)
declare void @llvm.amdgcn.sched.barrier(i32)
