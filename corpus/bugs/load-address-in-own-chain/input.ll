target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %second = getelementptr inbounds i8, ptr addrspace(1) %in, i64 4
  %high = load i32, ptr addrspace(1) %second, align 4
  %wide = zext i32 %high to i64
  %zero = lshr i64 %wide, 32
  %first = getelementptr inbounds i8, ptr addrspace(1) %in, i64 %zero
  %low = load i32, ptr addrspace(1) %first, align 8
  store i32 %low, ptr addrspace(1) %out
  ret void
}
