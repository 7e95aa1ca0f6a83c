target triple = "amdgcn-amd-amdhsa"
target datalayout = "A5"

define amdgpu_kernel void @kernel(ptr addrspace(1) noalias %out, i32 %size, ptr addrspace(1) %base0) #0 {
join0:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl nuw nsw i32 %lane, 4
  %count = and i32 %size, 1008
  %v0 = load i32, ptr addrspace(1) %base0, align 16
  %v1 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 4
  %v2 = load i32, ptr addrspace(1) %v1, align 4
  %v3 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 8
  %v4 = load i32, ptr addrspace(1) %v3, align 8
  %v5 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 12
  %v6 = load i32, ptr addrspace(1) %v5, align 4
  %v7 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 16
  %v8 = load i32, ptr addrspace(1) %v7, align 16
  %v9 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 20
  %v10 = load i32, ptr addrspace(1) %v9, align 4
  %v11 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 24
  %v12 = load i32, ptr addrspace(1) %v11, align 8
  %v13 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 28
  %v14 = load i32, ptr addrspace(1) %v13, align 4
  %v15 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 32
  %v16 = load i32, ptr addrspace(1) %v15, align 16
  %v17 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 36
  %v18 = load i32, ptr addrspace(1) %v17, align 4
  %v19 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 40
  %v20 = load i32, ptr addrspace(1) %v19, align 8
  %v21 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 44
  %v22 = load i32, ptr addrspace(1) %v21, align 4
  %v23 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 48
  %v24 = load i32, ptr addrspace(1) %v23, align 16
  %v25 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 52
  %v26 = load i32, ptr addrspace(1) %v25, align 4
  %v27 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 56
  %v28 = load i32, ptr addrspace(1) %v27, align 8
  store i32 %v0, ptr addrspace(1) %out, align 16
  %v29 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 32
  store i32 %v2, ptr addrspace(1) %v29, align 16
  %v30 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 64
  store i32 %v4, ptr addrspace(1) %v30, align 16
  %v31 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 96
  store i32 %v6, ptr addrspace(1) %v31, align 16
  %v32 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 128
  store i32 %v8, ptr addrspace(1) %v32, align 16
  %v33 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 160
  store i32 %v10, ptr addrspace(1) %v33, align 16
  %v34 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 192
  store i32 %v12, ptr addrspace(1) %v34, align 16
  %v35 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 224
  store i32 %v14, ptr addrspace(1) %v35, align 16
  %v36 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 256
  store i32 %v16, ptr addrspace(1) %v36, align 16
  %v37 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 288
  store i32 %v18, ptr addrspace(1) %v37, align 16
  %v38 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 320
  store i32 %v20, ptr addrspace(1) %v38, align 16
  %v39 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 352
  store i32 %v22, ptr addrspace(1) %v39, align 16
  %v40 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 384
  store i32 %v24, ptr addrspace(1) %v40, align 16
  %v41 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 416
  store i32 %v26, ptr addrspace(1) %v41, align 16
  %v42 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 448
  store i32 %v28, ptr addrspace(1) %v42, align 16
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,256" }
