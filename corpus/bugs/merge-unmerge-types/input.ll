target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %a0) {
  %v0 = load <6 x i32>, ptr addrspace(1) %a0, align 16
  %v1 = getelementptr i8, ptr addrspace(1) %a0, i32 20
  %v2 = load i32, ptr addrspace(1) %v1, align 4
  store i32 %v2, ptr addrspace(1) zeroinitializer, align 16
  store <6 x i32> %v0, ptr addrspace(1) zeroinitializer, align 16
  ret void
}
