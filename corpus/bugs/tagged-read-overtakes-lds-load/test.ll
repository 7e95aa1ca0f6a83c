; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s

; CHECK: global_load_lds_dword
; CHECK: s_waitcnt vmcnt(0)
; CHECK-NEXT: ds_read_b32

define amdgpu_kernel void @kernel(ptr addrspace(1) %in, ptr addrspace(3) %tile) {
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %in, ptr addrspace(3) %tile, i32 4, i32 0, i32 0)
  %value = load i32, ptr addrspace(3) %tile, !tbaa !0
  store i32 %value, ptr addrspace(1) %in
  ret void
}

declare void @llvm.amdgcn.global.load.lds(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"types"}
