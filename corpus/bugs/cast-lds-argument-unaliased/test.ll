; A pointer to LDS that is loaded from constant memory still points there as a flat one.

; REQUIRES: amdgpu-registered-target
; RUN: opt -mtriple=amdgcn -aa-pipeline=amdgpu-aa -passes=aa-eval -print-all-alias-modref-info -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: Function: from_lds
; CHECK: MayAlias: i32* %flat, i32 addrspace(3)* %lds
define void @from_lds(ptr addrspace(4) %arguments) {
  %lds = load ptr addrspace(3), ptr addrspace(4) %arguments
  %flat = addrspacecast ptr addrspace(3) %lds to ptr
  store i32 0, ptr %flat
  store i32 1, ptr addrspace(3) %lds
  ret void
}

; CHECK-LABEL: Function: from_global
; CHECK: NoAlias: i32* %flat, i32 addrspace(3)* %lds
define void @from_global(ptr addrspace(4) %arguments, ptr addrspace(3) %lds) {
  %global = load ptr addrspace(1), ptr addrspace(4) %arguments
  %flat = addrspacecast ptr addrspace(1) %global to ptr
  store i32 0, ptr %flat
  store i32 1, ptr addrspace(3) %lds
  ret void
}
