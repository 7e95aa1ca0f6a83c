target triple = "amdgcn-amd-amdhsa"

define void @f(i32 %x, ptr addrspace(1) %p) {
entry:
  %c = icmp ne i32 %x, 0
  br i1 %c, label %then, label %end, !prof !0
then:
  store volatile i32 1, ptr addrspace(1) %p
  br label %end
end:
  ret void
}

!0 = !{!"branch_weights", i32 999, i32 1}
