; Two loads stay apart if the address of the lower one uses the value of the other.

; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=load-store-vectorizer %s | FileCheck %s

; CHECK-LABEL: define i32 @dependent(
; CHECK:         %high = load i32
; CHECK:         %low = load i32
define i32 @dependent(ptr addrspace(1) %in) {
  %second = getelementptr inbounds i8, ptr addrspace(1) %in, i64 4
  %high = load i32, ptr addrspace(1) %second, align 4
  %wide = zext i32 %high to i64
  %zero = lshr i64 %wide, 32
  %first = getelementptr inbounds i8, ptr addrspace(1) %in, i64 %zero
  %low = load i32, ptr addrspace(1) %first, align 8
  ret i32 %low
}

; CHECK-LABEL: define i32 @independent(
; CHECK:         load <2 x i32>
define i32 @independent(ptr addrspace(1) %in, i32 %other) {
  %second = getelementptr inbounds i8, ptr addrspace(1) %in, i64 4
  %high = load i32, ptr addrspace(1) %second, align 4
  %wide = zext i32 %other to i64
  %zero = lshr i64 %wide, 32
  %first = getelementptr inbounds i8, ptr addrspace(1) %in, i64 %zero
  %low = load i32, ptr addrspace(1) %first, align 8
  %sum = add i32 %low, %high
  ret i32 %sum
}
