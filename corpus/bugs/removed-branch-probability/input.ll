target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(i1 %c, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %call, label %store, !prof !0
call:
  call void @g()
  br label %end
store:
  store i32 1, ptr addrspace(1) %p
  br label %end
end:
  ret void
}

declare void @g()

!0 = !{!"branch_weights", i32 6, i32 33}
