target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %in, ptr addrspace(3) %now, ptr addrspace(3) %next) {
  %value = load i32, ptr addrspace(3) %now
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %in, ptr addrspace(3) %next, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  store i32 %value, ptr addrspace(1) %in
  ret void
}

declare void @llvm.amdgcn.global.load.lds(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)
declare void @llvm.amdgcn.sched.barrier(i32)
