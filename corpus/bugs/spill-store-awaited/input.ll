target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %p) "amdgpu-num-vgpr"="8" {
  %wide = load volatile <4 x i32>, ptr addrspace(1) %p
  call void asm sideeffect "", "~{v0},~{v1},~{v2},~{v3},~{v4},~{v5},~{v6},~{v7}"()
  store volatile <4 x i32> %wide, ptr addrspace(1) %p
  ret void
}
