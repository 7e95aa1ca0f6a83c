; Instruction selection gives the second load a negative immediate.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %tile) {
  %low = load i32, ptr addrspace(3) %tile
  %p = getelementptr inbounds i8, ptr addrspace(3) %tile, i32 32840
  %high = load i32, ptr addrspace(3) %p
  %q = getelementptr inbounds i8, ptr addrspace(3) %tile, i32 33096
  %higher = load i32, ptr addrspace(3) %q
  %half = add i32 %low, %high
  %sum = add i32 %half, %higher
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
