target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @kernel(<4 x i32> inreg %in, ptr addrspace(3) inreg %tile, float %x, float %y) {
  %product = fmul float %x, %y
  call void @llvm.amdgcn.raw.buffer.load.lds(<4 x i32> %in, ptr addrspace(3) %tile, i32 4, i32 0, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 18, i32 2, i32 0)
  ret float %product
}

declare void @llvm.amdgcn.raw.buffer.load.lds(<4 x i32>, ptr addrspace(3), i32, i32, i32, i32, i32)
declare void @llvm.amdgcn.sched.group.barrier(i32, i32, i32)
