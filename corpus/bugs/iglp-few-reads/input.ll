target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(3) %from, ptr addrspace(1) %to) {
  call void @llvm.amdgcn.iglp.opt(i32 1)
  %value = load i32, ptr addrspace(3) %from
  store i32 %value, ptr addrspace(1) %to
  ret void
}

declare void @llvm.amdgcn.iglp.opt(i32)
