target triple = "amdgcn-amd-amdhsa"
target datalayout = "A5"

define amdgpu_kernel void @kernel(ptr addrspace(1) noalias %out, i32 %size, ptr addrspace(1) %base0) #0 {
join0:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl nuw nsw i32 %lane, 4
  %count = and i32 %size, 1008
  %v0 = atomicrmw add ptr addrspace(1) %base0, i32 %lane monotonic
  store i32 %v0, ptr addrspace(1) %out, align 16
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,256" }
