target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel() {
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) null, ptr addrspace(3) null, i32 4, i32 0, i32 0)
  store <3 x i32> zeroinitializer, ptr addrspace(1) null, align 16
  ret void
}

declare void @llvm.amdgcn.global.load.lds(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)
