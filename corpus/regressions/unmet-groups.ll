; The solver leaves a group unformed that another schedule has. From fuzzing, for gfx1100.

target triple = "amdgcn-amd-amdhsa"
target datalayout = "A5"

@shared = internal addrspace(3) global [16384 x i8] undef, align 16

define amdgpu_kernel void @kernel(ptr addrspace(1) noalias %out, i32 %size, ptr addrspace(1) noalias %base0) #0 {
join0:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl nuw nsw i32 %lane, 4
  %count = and i32 %size, 1008
  %v0 = getelementptr inbounds i8, ptr addrspace(1) %base0, i32 %offset
  %v1 = bitcast ptr addrspace(3) @shared to ptr addrspace(3)
  %v2 = getelementptr inbounds i8, ptr addrspace(3) %v1, i32 %offset
  %v3 = getelementptr inbounds i8, ptr addrspace(3) %v2, i32 224
  %v4 = load <4 x i32>, ptr addrspace(3) %v3, align 4
  %v5 = getelementptr inbounds i8, ptr addrspace(3) %v2, i32 480
  %v6 = load <4 x i32>, ptr addrspace(3) %v5, align 4
  %v7 = getelementptr inbounds i8, ptr addrspace(3) %v2, i32 736
  %v8 = load <4 x i32>, ptr addrspace(3) %v7, align 4
  %v9 = getelementptr inbounds i8, ptr addrspace(3) %v2, i32 992
  %v10 = load <4 x i32>, ptr addrspace(3) %v9, align 4
  %v11 = extractelement <4 x i32> %v10, i32 0
  %v12 = insertelement <8 x i32> zeroinitializer, i32 %v11, i32 0
  %v13 = bitcast <8 x i32> %v12 to <16 x half>
  %v14 = extractelement <4 x i32> %v10, i32 0
  %v15 = insertelement <8 x i32> zeroinitializer, i32 %v14, i32 0
  %v16 = bitcast <8 x i32> %v15 to <16 x half>
  %v17 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v13, <16 x half> %v16, <8 x float> zeroinitializer)
  %v18 = extractelement <4 x i32> %v10, i32 0
  %v19 = insertelement <8 x i32> zeroinitializer, i32 %v18, i32 0
  %v20 = bitcast <8 x i32> %v19 to <16 x half>
  %v21 = extractelement <4 x i32> %v10, i32 0
  %v22 = insertelement <8 x i32> zeroinitializer, i32 %v21, i32 0
  %v23 = bitcast <8 x i32> %v22 to <16 x half>
  %v24 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v20, <16 x half> %v23, <8 x float> %v17)
  %v25 = extractelement <4 x i32> %v10, i32 0
  %v26 = insertelement <8 x i32> zeroinitializer, i32 %v25, i32 0
  %v27 = bitcast <8 x i32> %v26 to <16 x half>
  %v28 = extractelement <4 x i32> %v10, i32 0
  %v29 = insertelement <8 x i32> zeroinitializer, i32 %v28, i32 0
  %v30 = bitcast <8 x i32> %v29 to <16 x half>
  %v31 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v27, <16 x half> %v30, <8 x float> %v24)
  %v32 = getelementptr inbounds i8, ptr addrspace(3) %v2, i32 480
  %v33 = load <4 x i32>, ptr addrspace(3) %v32, align 4
  %v34 = getelementptr inbounds i8, ptr addrspace(3) %v2, i32 512
  %v35 = load <4 x i32>, ptr addrspace(3) %v34, align 4
  %v36 = extractelement <4 x i32> %v35, i32 0
  %v37 = insertelement <8 x i32> zeroinitializer, i32 %v36, i32 0
  %v38 = bitcast <8 x i32> %v37 to <16 x half>
  %v39 = extractelement <4 x i32> %v8, i32 0
  %v40 = insertelement <8 x i32> zeroinitializer, i32 %v39, i32 0
  %v41 = bitcast <8 x i32> %v40 to <16 x half>
  %v42 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v38, <16 x half> %v41, <8 x float> %v31)
  %v43 = extractelement <4 x i32> %v35, i32 0
  %v44 = insertelement <8 x i32> zeroinitializer, i32 %v43, i32 0
  %v45 = bitcast <8 x i32> %v44 to <16 x half>
  %v46 = extractelement <4 x i32> %v8, i32 0
  %v47 = insertelement <8 x i32> zeroinitializer, i32 %v46, i32 0
  %v48 = bitcast <8 x i32> %v47 to <16 x half>
  %v49 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v45, <16 x half> %v48, <8 x float> %v42)
  %v50 = extractelement <4 x i32> %v35, i32 0
  %v51 = insertelement <8 x i32> zeroinitializer, i32 %v50, i32 0
  %v52 = bitcast <8 x i32> %v51 to <16 x half>
  %v53 = extractelement <4 x i32> %v8, i32 0
  %v54 = insertelement <8 x i32> zeroinitializer, i32 %v53, i32 0
  %v55 = bitcast <8 x i32> %v54 to <16 x half>
  %v56 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %v52, <16 x half> %v55, <8 x float> %v49)
  %v57 = getelementptr inbounds i8, ptr addrspace(3) %v2, i32 256
  store <4 x i32> %v35, ptr addrspace(3) %v57, align 4
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 3, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  %v58 = bitcast <8 x float> %v56 to <8 x i32>
  %v59 = add <4 x i32> %v4, %v6
  %v60 = add <4 x i32> %v59, %v8
  %v61 = add <4 x i32> %v60, %v10
  %v62 = add <4 x i32> %v61, %v33
  store <4 x i32> %v62, ptr addrspace(1) %out, align 16
  %v63 = getelementptr inbounds i8, ptr addrspace(1) %out, i32 32
  store <8 x i32> %v58, ptr addrspace(1) %v63, align 16
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half>, <16 x half>, <8 x float>)
declare void @llvm.amdgcn.sched.group.barrier(i32, i32, i32)

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,256" }
