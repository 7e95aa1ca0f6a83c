; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s

; CHECK: Loop Header
; CHECK: s_waitcnt_vscnt null, 0x0
; CHECK: global_store_b32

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
