target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %flag) {
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
}
