target triple = "amdgcn-amd-amdhsa"
@array0 = addrspace(3) global [8192 x i8] undef, align 16
@array1 = addrspace(3) global [8192 x i8] undef, align 16

define amdgpu_kernel void @kernel() {
  %v0 = getelementptr i8, ptr addrspace(3) @array1, i32 0
  %v1 = getelementptr i8, ptr addrspace(3) @array0, i32 60
  %v2 = load <4 x i32>, ptr addrspace(3) %v1, align 4
  %v3 = getelementptr i8, ptr addrspace(3) @array0, i32 60
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) zeroinitializer, ptr addrspace(3) %v3, i32 4, i32 0, i32 0)
  store <4 x i32> %v2, ptr addrspace(1) zeroinitializer, align 16
  ret void
}

declare void @llvm.amdgcn.global.load.lds(ptr addrspace(1) captures(none), ptr addrspace(3) captures(none), i32 immarg, i32 immarg, i32 immarg)
