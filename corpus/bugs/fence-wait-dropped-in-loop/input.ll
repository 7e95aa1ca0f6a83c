target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %count) {
entry:
  br label %loop

loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  fence syncscope("agent") release
  store i32 %turn, ptr addrspace(1) %out
  %next = add i32 %turn, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %exit

exit:
  ret void
}
