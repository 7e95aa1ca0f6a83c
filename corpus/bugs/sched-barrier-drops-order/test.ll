; A load may cross a sched_barrier with a mask, but not a store to its address.

; REQUIRES: amdgpu-registered-target
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s

; CHECK-LABEL: {{^}}store_then_load:
; CHECK:       ds_write_b32 [[ADDRESS:v[0-9]+]], v{{[0-9]+$}}
; CHECK:       ds_read_b32 [[VALUE:v[0-9]+]], [[ADDRESS]]{{$}}
; CHECK:       ds_write_b32 [[ADDRESS]], [[VALUE]] offset:256
define amdgpu_kernel void @store_then_load(ptr addrspace(3) %p, i32 %a, i32 %b) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %product = mul i32 %lane, %a
  %value = mul i32 %product, %b
  store i32 %value, ptr addrspace(3) %p
  call void @llvm.amdgcn.sched.barrier(i32 128)
  %again = load i32, ptr addrspace(3) %p
  %next = getelementptr i32, ptr addrspace(3) %p, i32 64
  store i32 %again, ptr addrspace(3) %next
  ret void
}
