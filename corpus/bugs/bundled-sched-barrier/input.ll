target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %count) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop

loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %turn, 1
  store i32 %lane, ptr addrspace(1) %out
  call void @llvm.amdgcn.sched.barrier(i32 0)
  store i32 %lane, ptr addrspace(1) %out
  %far = getelementptr inbounds i8, ptr addrspace(1) %out, i32 12
  store i32 %lane, ptr addrspace(1) %far
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.sched.barrier(i32)
