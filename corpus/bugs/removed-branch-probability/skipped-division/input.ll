target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(i64 %a0, i64 %a1, i32 %a2) {
  switch i32 %a2, label %bb0 [
    i32 1, label %bb2
    i32 2, label %bb2
    i32 3, label %bb0
    i32 4, label %bb2
    i32 5, label %bb1
    i32 6, label %bb1
    i32 7, label %bb0
    i32 8, label %bb1
    i32 9, label %bb2
  ], !prof !0

bb0:
  ret void

bb1:
  ret void

bb2:
  %v0 = udiv i64 %a1, %a0
  %v1 = trunc i64 %v0 to i32
  store i32 %v1, ptr addrspace(1) zeroinitializer, align 4
  ret void
}

!0 = !{!"branch_weights", i32 16, i32 4, i32 6505, i32 30, i32 92, i32 42, i32 9416, i32 1, i32 8792, i32 49}
