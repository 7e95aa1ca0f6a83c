target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) noalias %out, ptr addrspace(3) %v19, i32 %count) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl i32 %lane, 4
  %v0 = getelementptr i8, ptr addrspace(3) zeroinitializer, i32 %offset
  br label %bb0

bb0:
  %v2 = phi <8 x float> [ zeroinitializer, %entry ], [ %v33, %bb0 ]
  %v3 = phi i32 [ 0, %entry ], [ %v4, %bb0 ]
  %v4 = add i32 %v3, 1
  %v5 = getelementptr i8, ptr addrspace(3) %v0, i32 4
  %v6 = load <8 x i32>, ptr addrspace(3) %v5, align 4
  %v7 = getelementptr i8, ptr addrspace(3) %v0, i32 36
  %v8 = load <8 x i32>, ptr addrspace(3) %v7, align 4
  %v9 = getelementptr i8, ptr addrspace(3) %v0, i32 68
  %v10 = load <8 x i32>, ptr addrspace(3) %v9, align 4
  %v11 = getelementptr i8, ptr addrspace(3) %v0, i32 100
  %v12 = load <8 x i32>, ptr addrspace(3) %v11, align 4
  %v14 = load <8 x i32>, ptr addrspace(3) zeroinitializer, align 4
  %v20 = load <8 x i32>, ptr addrspace(3) %v19, align 4
  %v24 = bitcast <8 x i32> %v20 to <16 x half>
  %v25 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x32.f16.v8f32.v16f16(i1 false, <16 x half> zeroinitializer, i1 false, <16 x half> %v24, i16 0, <8 x float> %v2, i1 false, i1 false)
  store <4 x i32> zeroinitializer, ptr addrspace(3) %v0, align 16
  call void @llvm.amdgcn.sched.group.barrier(i32 0, i32 1, i32 0)
  %v27 = add <8 x i32> %v6, %v8
  %v28 = add <8 x i32> %v27, %v10
  %v29 = add <8 x i32> %v28, %v12
  %v30 = add <8 x i32> %v29, %v14
  %v31 = add <8 x i32> %v30, zeroinitializer
  %v32 = add <8 x i32> %v31, zeroinitializer
  store <8 x i32> %v32, ptr addrspace(1) %out, align 16
  %v33 = bitcast <8 x float> %v25 to <8 x float>
  %v34 = icmp ult i32 %v4, %count
  br i1 %v34, label %bb0, label %bb1

bb1:
  %v35 = phi <8 x float> [ %v33, %bb0 ]
  %v36 = bitcast <8 x float> %v35 to <8 x i32>
  store <8 x i32> %v36, ptr addrspace(1) zeroinitializer, align 16
  ret void
}

declare range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.sched.group.barrier(i32 immarg, i32 immarg, i32 immarg)
declare <8 x float> @llvm.amdgcn.wmma.f32.16x16x32.f16.v8f32.v16f16(i1 immarg, <16 x half>, i1 immarg, <16 x half>, i16 immarg, <8 x float>, i1 immarg, i1 immarg)
