; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; CHECK: s_sleep
; CHECK:      s_waitcnt lgkmcnt(0)
; CHECK-NEXT: global_store_dword

define amdgpu_kernel void @kernel(ptr %a, ptr %b, ptr addrspace(1) %out) {
  %first = load i32, ptr %a
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %second = load i32, ptr %b
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.s.waitcnt(i32 368) ; vmcnt(0) lgkmcnt(1)
  call void @llvm.amdgcn.s.sleep(i32 1)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  store i32 %first, ptr addrspace(1) %out
  call void @llvm.amdgcn.sched.barrier(i32 0)
  store i32 %second, ptr %a
  ret void
}

declare void @llvm.amdgcn.s.sleep(i32)
declare void @llvm.amdgcn.s.waitcnt(i32)
declare void @llvm.amdgcn.sched.barrier(i32)
