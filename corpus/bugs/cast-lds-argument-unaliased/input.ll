target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(3) %a0) {
  %v0 = addrspacecast ptr addrspace(3) %a0 to ptr
  %v1 = getelementptr i8, ptr %v0, i32 4
  store i32 0, ptr %v1, align 4
  %v2 = load <2 x i32>, ptr addrspace(3) %a0, align 16
  store <2 x i32> %v2, ptr addrspace(1) zeroinitializer, align 16
  ret void
}
