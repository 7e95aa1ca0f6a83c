target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(<3 x i16> %a0) {
  store <3 x i16> %a0, ptr addrspace(1) zeroinitializer, align 16
  ret void
}
