; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s

; CHECK: %join
; CHECK: s_waitcnt vmcnt(0)
; CHECK-NEXT: ds_read_b32

@left = internal addrspace(3) global [64 x i32] poison
@right = internal addrspace(3) global [64 x i32] poison

define amdgpu_kernel void @kernel(ptr addrspace(1) %in, i32 %which) {
entry:
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %in, ptr addrspace(3) @left, i32 4, i32 0, i32 0)
  %both = icmp eq i32 %which, 0
  br i1 %both, label %second, label %join

second:
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %in, ptr addrspace(3) @right, i32 4, i32 0, i32 0)
  br label %join

join:
  %value = load i32, ptr addrspace(3) @right
  store i32 %value, ptr addrspace(1) %in
  ret void
}

declare void @llvm.amdgcn.global.load.lds(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)
