target triple = "amdgcn-amd-amdhsa"
target datalayout = "A5"

@shared = internal addrspace(3) global [16384 x i8] undef, align 16

define amdgpu_kernel void @kernel(ptr addrspace(1) noalias %out, i32 %size, <4 x i32> %base0) #0 {
join0:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl nuw nsw i32 %lane, 4
  %count = and i32 %size, 1008
  %v0 = add nuw nsw i32 0, %offset
  %v1 = bitcast ptr addrspace(3) @shared to ptr addrspace(3)
  %v2 = getelementptr inbounds i8, ptr addrspace(3) %v1, i32 %offset
  %v3 = icmp ugt i32 %count, 1
  br i1 %v3, label %body1, label %join1
body1:
  %v4 = phi <4 x float> [ zeroinitializer, %join0 ], [ %sum1, %body1 ]
  %turn1 = phi i32 [ 0, %join0 ], [ %next1, %body1 ]
  %next1 = add i32 %turn1, 1
  %v5 = add nuw nsw i32 %v0, 496
  %v6 = call <2 x i32> @llvm.amdgcn.raw.buffer.load.v2i32(<4 x i32> %base0, i32 %v5, i32 0, i32 0)
  %v7 = add nuw nsw i32 %v0, 504
  %v8 = call <2 x i32> @llvm.amdgcn.raw.buffer.load.v2i32(<4 x i32> %base0, i32 %v7, i32 0, i32 0)
  %v9 = add nuw nsw i32 %v0, 512
  %v10 = call <2 x i32> @llvm.amdgcn.raw.buffer.load.v2i32(<4 x i32> %base0, i32 %v9, i32 0, i32 0)
  %v11 = and i32 %turn1, 1
  %v12 = shl nuw nsw i32 %v11, 12
  %v13 = getelementptr inbounds i8, ptr addrspace(3) %v2, i32 %v12
  %v14 = getelementptr inbounds i8, ptr addrspace(3) %v13, i32 256
  %v15 = load <2 x i32>, ptr addrspace(3) %v14, align 16
  %v16 = getelementptr inbounds i8, ptr addrspace(3) %v13, i32 504
  %v17 = load <2 x i32>, ptr addrspace(3) %v16, align 8
  %v18 = getelementptr inbounds i8, ptr addrspace(3) %v13, i32 752
  %v19 = load <2 x i32>, ptr addrspace(3) %v18, align 16
  %v20 = extractelement <2 x i32> %v19, i32 0
  %v21 = insertelement <4 x i32> zeroinitializer, i32 %v20, i32 0
  %v22 = bitcast <4 x i32> %v21 to <4 x float>
  %v23 = fmul contract <4 x float> %v22, %v22
  %v24 = fadd contract <4 x float> %v23, %v4
  %v25 = extractelement <2 x i32> %v19, i32 0
  %v26 = insertelement <4 x i32> zeroinitializer, i32 %v25, i32 0
  %v27 = bitcast <4 x i32> %v26 to <4 x float>
  %v28 = fmul contract <4 x float> %v27, %v27
  %v29 = fadd contract <4 x float> %v28, %v24
  %v30 = extractelement <2 x i32> %v19, i32 0
  %v31 = insertelement <4 x i32> zeroinitializer, i32 %v30, i32 0
  %v32 = bitcast <4 x i32> %v31 to <4 x float>
  %v33 = fmul contract <4 x float> %v32, %v32
  %v34 = fadd contract <4 x float> %v33, %v29
  %v35 = extractelement <2 x i32> %v19, i32 0
  %v36 = insertelement <4 x i32> zeroinitializer, i32 %v35, i32 0
  %v37 = bitcast <4 x i32> %v36 to <4 x float>
  %v38 = fmul contract <4 x float> %v37, %v37
  %v39 = fadd contract <4 x float> %v38, %v34
  %v40 = and i32 %turn1, 1
  %v41 = shl nuw nsw i32 %v40, 12
  %v42 = getelementptr inbounds i8, ptr addrspace(3) %v2, i32 %v41
  %v43 = getelementptr inbounds i8, ptr addrspace(3) %v42, i32 272
  %v44 = load <2 x i32>, ptr addrspace(3) %v43, align 16
  %v45 = getelementptr inbounds i8, ptr addrspace(3) %v42, i32 296
  %v46 = load <2 x i32>, ptr addrspace(3) %v45, align 8
  %v47 = getelementptr inbounds i8, ptr addrspace(3) %v42, i32 320
  %v48 = load <2 x i32>, ptr addrspace(3) %v47, align 16
  %v49 = extractelement <2 x i32> %v48, i32 0
  %v50 = insertelement <4 x i32> zeroinitializer, i32 %v49, i32 0
  %v51 = bitcast <4 x i32> %v50 to <4 x float>
  %v52 = fmul contract <4 x float> %v51, %v51
  %v53 = fadd contract <4 x float> %v52, %v39
  %v54 = extractelement <2 x i32> %v48, i32 0
  %v55 = insertelement <4 x i32> zeroinitializer, i32 %v54, i32 0
  %v56 = bitcast <4 x i32> %v55 to <4 x float>
  %v57 = fmul contract <4 x float> %v56, %v56
  %v58 = fadd contract <4 x float> %v57, %v53
  %v59 = and i32 %turn1, 1
  %v60 = shl nuw nsw i32 %v59, 12
  %v61 = getelementptr inbounds i8, ptr addrspace(3) %v2, i32 %v60
  %v62 = getelementptr inbounds i8, ptr addrspace(3) %v61, i32 224
  %v63 = load <2 x i32>, ptr addrspace(3) %v62, align 16
  %v64 = getelementptr inbounds i8, ptr addrspace(3) %v61, i32 472
  %v65 = load <2 x i32>, ptr addrspace(3) %v64, align 8
  %v66 = extractelement <2 x i32> %v65, i32 0
  %v67 = insertelement <4 x i32> zeroinitializer, i32 %v66, i32 0
  %v68 = bitcast <4 x i32> %v67 to <4 x float>
  %v69 = fmul contract <4 x float> %v68, %v68
  %v70 = fadd contract <4 x float> %v69, %v58
  %v71 = extractelement <2 x i32> %v65, i32 0
  %v72 = insertelement <4 x i32> zeroinitializer, i32 %v71, i32 0
  %v73 = bitcast <4 x i32> %v72 to <4 x float>
  %v74 = fmul contract <4 x float> %v73, %v73
  %v75 = fadd contract <4 x float> %v74, %v70
  %v76 = extractelement <2 x i32> %v65, i32 0
  %v77 = insertelement <4 x i32> zeroinitializer, i32 %v76, i32 0
  %v78 = bitcast <4 x i32> %v77 to <4 x float>
  %v79 = fmul contract <4 x float> %v78, %v78
  %v80 = fadd contract <4 x float> %v79, %v75
  %v81 = and i32 %next1, 1
  %v82 = shl nuw nsw i32 %v81, 12
  %v83 = getelementptr inbounds i8, ptr addrspace(3) %v2, i32 %v82
  %v84 = getelementptr inbounds i8, ptr addrspace(3) %v83, i32 288
  store <2 x i32> %v65, ptr addrspace(3) %v84, align 16
  %v85 = getelementptr inbounds i8, ptr addrspace(3) %v83, i32 312
  store <2 x i32> %v63, ptr addrspace(3) %v85, align 8
  %v86 = getelementptr inbounds i8, ptr addrspace(3) %v83, i32 336
  store <2 x i32> %v48, ptr addrspace(3) %v86, align 16
  call void @llvm.amdgcn.sched.group.barrier(i32 32, i32 3, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 3, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 4, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 3, i32 1)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 3, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 512, i32 3, i32 0)
  call void @llvm.amdgcn.s.barrier()
  %v87 = add <2 x i32> %v6, %v8
  %v88 = add <2 x i32> %v87, %v10
  %v89 = add <2 x i32> %v88, %v15
  %v90 = add <2 x i32> %v89, %v17
  %v91 = add <2 x i32> %v90, %v19
  %v92 = add <2 x i32> %v91, %v44
  %v93 = add <2 x i32> %v92, %v46
  store <2 x i32> %v93, ptr addrspace(1) %out, align 16
  %sum1 = bitcast <4 x float> %v80 to <4 x float>
  %v94 = icmp ult i32 %next1, %count
  br i1 %v94, label %body1, label %join1
join1:
  %v95 = phi <4 x float> [ zeroinitializer, %join0 ], [ %sum1, %body1 ]
  %v96 = bitcast <4 x float> %v95 to <4 x i32>
  %v97 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 32
  store <4 x i32> %v96, ptr addrspace(1) %v97, align 16
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare <2 x i32> @llvm.amdgcn.raw.buffer.load.v2i32(<4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.s.barrier()
declare void @llvm.amdgcn.sched.group.barrier(i32, i32, i32)

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,256" }
