; REQUIRES: amdgpu-registered-target
; RUN: llc -mcpu=gfx900 < %s | FileCheck %s

; CHECK-COUNT-4: s_endpgm

; Each region has groups of several sync IDs, and only those of ID 0 fit an
; instruction. The solver reads uninitialized memory once in each, so there are
; many regions, of several sizes, to be sure that one of them crashes.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @large(ptr addrspace(3) %from, ptr addrspace(1) %to) {
  %v0 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v0, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v1 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v1, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v2 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v2, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 5)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 6)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 7)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 8)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 9)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v3 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v3, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 5)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 6)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 7)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 8)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 9)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 10)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v4 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v4, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 5)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 6)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 7)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 8)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 9)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 10)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 11)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v5 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v5, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 5)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 6)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 7)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 8)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 9)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 10)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 11)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 12)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v6 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v6, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 5)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 6)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 7)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 8)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 9)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 10)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 11)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 12)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 13)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v7 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v7, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 5)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 6)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 7)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 8)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 9)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 10)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 11)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 12)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 13)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 14)
  ret void
}

define amdgpu_kernel void @small0(ptr addrspace(3) %from, ptr addrspace(1) %to) {
  %v0 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v0, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v1 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v1, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v2 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v2, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v3 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v3, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  ret void
}

define amdgpu_kernel void @small1(ptr addrspace(3) %from, ptr addrspace(1) %to) {
  %v0 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v0, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v1 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v1, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v2 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v2, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v3 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v3, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  ret void
}

define amdgpu_kernel void @small2(ptr addrspace(3) %from, ptr addrspace(1) %to) {
  %v0 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v0, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v1 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v1, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v2 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v2, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %v3 = load volatile i32, ptr addrspace(3) %from
  store volatile i32 %v3, ptr addrspace(1) %to
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 2)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 3)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 4)
  ret void
}

declare void @llvm.amdgcn.sched.group.barrier(i32, i32, i32)
declare void @llvm.amdgcn.sched.barrier(i32)
