target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(3) %shared, i32 %a, i32 %b) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %product = mul i32 %lane, %a
  %value = mul i32 %product, %b
  store i32 %value, ptr addrspace(3) %shared
  call void @llvm.amdgcn.sched.barrier(i32 128)
  %again = load i32, ptr addrspace(3) %shared
  %next = getelementptr i32, ptr addrspace(3) %shared, i32 64
  store i32 %again, ptr addrspace(3) %next
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.sched.barrier(i32)
