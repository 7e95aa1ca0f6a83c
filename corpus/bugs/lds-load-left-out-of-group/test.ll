; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 < %s | FileCheck %s

; The second group names VALU and VMEM, so the load follows the first.
; CHECK: v_sin_f32
; CHECK: v_rcp_f32
; CHECK: buffer_load_dword {{.*}} lds
define amdgpu_ps float @kernel(<4 x i32> inreg %in, ptr addrspace(3) inreg %tile, float %x) {
  call void @llvm.amdgcn.raw.buffer.load.lds(<4 x i32> %in, ptr addrspace(3) %tile, i32 4, i32 0, i32 0, i32 0, i32 0)
  %first = call float @llvm.amdgcn.rcp.f32(float %x)
  %second = call float @llvm.amdgcn.sin.f32(float %first)
  %third = call float @llvm.amdgcn.rcp.f32(float %second)
  call void @llvm.amdgcn.sched.group.barrier(i32 1024, i32 3, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 18, i32 4, i32 0)
  ret float %third
}
