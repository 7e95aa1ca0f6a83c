target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) noalias %out, ptr addrspace(1) %in) {
  %all = load <16 x i32>, ptr addrspace(1) %in
  %v0 = extractelement <16 x i32> %all, i32 0
  %p0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %v0, ptr addrspace(1) %p0
  %v1 = extractelement <16 x i32> %all, i32 1
  %p1 = getelementptr i32, ptr addrspace(1) %out, i32 8
  store i32 %v1, ptr addrspace(1) %p1
  %v2 = extractelement <16 x i32> %all, i32 2
  %p2 = getelementptr i32, ptr addrspace(1) %out, i32 16
  store i32 %v2, ptr addrspace(1) %p2
  %v3 = extractelement <16 x i32> %all, i32 3
  %p3 = getelementptr i32, ptr addrspace(1) %out, i32 24
  store i32 %v3, ptr addrspace(1) %p3
  %v4 = extractelement <16 x i32> %all, i32 4
  %p4 = getelementptr i32, ptr addrspace(1) %out, i32 32
  store i32 %v4, ptr addrspace(1) %p4
  %v5 = extractelement <16 x i32> %all, i32 5
  %p5 = getelementptr i32, ptr addrspace(1) %out, i32 40
  store i32 %v5, ptr addrspace(1) %p5
  %v6 = extractelement <16 x i32> %all, i32 6
  %p6 = getelementptr i32, ptr addrspace(1) %out, i32 48
  store i32 %v6, ptr addrspace(1) %p6
  %v7 = extractelement <16 x i32> %all, i32 7
  %p7 = getelementptr i32, ptr addrspace(1) %out, i32 56
  store i32 %v7, ptr addrspace(1) %p7
  %v8 = extractelement <16 x i32> %all, i32 8
  %p8 = getelementptr i32, ptr addrspace(1) %out, i32 64
  store i32 %v8, ptr addrspace(1) %p8
  %v9 = extractelement <16 x i32> %all, i32 9
  %p9 = getelementptr i32, ptr addrspace(1) %out, i32 72
  store i32 %v9, ptr addrspace(1) %p9
  %v10 = extractelement <16 x i32> %all, i32 10
  %p10 = getelementptr i32, ptr addrspace(1) %out, i32 80
  store i32 %v10, ptr addrspace(1) %p10
  %v11 = extractelement <16 x i32> %all, i32 11
  %p11 = getelementptr i32, ptr addrspace(1) %out, i32 88
  store i32 %v11, ptr addrspace(1) %p11
  %v12 = extractelement <16 x i32> %all, i32 12
  %p12 = getelementptr i32, ptr addrspace(1) %out, i32 96
  store i32 %v12, ptr addrspace(1) %p12
  %v13 = extractelement <16 x i32> %all, i32 13
  %p13 = getelementptr i32, ptr addrspace(1) %out, i32 104
  store i32 %v13, ptr addrspace(1) %p13
  %v14 = extractelement <16 x i32> %all, i32 14
  %p14 = getelementptr i32, ptr addrspace(1) %out, i32 112
  store i32 %v14, ptr addrspace(1) %p14
  %v15 = extractelement <16 x i32> %all, i32 15
  %p15 = getelementptr i32, ptr addrspace(1) %out, i32 120
  store i32 %v15, ptr addrspace(1) %p15
  ret void
}
