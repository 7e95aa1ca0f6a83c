; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -stop-after=machine-scheduler < %s | FileCheck %s

; CHECK: occupancy: 9{{$}}

define amdgpu_kernel void @kernel(ptr %in, ptr %out) #0 {
  %flag = load atomic i32, ptr null acquire, align 4
  %first = load <3 x i32>, ptr %in, align 16
  %at40 = getelementptr i8, ptr %in, i32 40
  %second = load <3 x i32>, ptr %at40, align 8
  %at80 = getelementptr i8, ptr %in, i32 80
  %third = load <3 x i32>, ptr %at80, align 16
  %at4 = getelementptr i8, ptr %in, i32 4
  store <3 x i32> %third, ptr %at4, align 4
  store <3 x i32> %second, ptr %out, align 16
  store <3 x i32> %first, ptr null, align 4
  store <3 x i32> zeroinitializer, ptr %at40, align 8
  %at88 = getelementptr i8, ptr %in, i32 88
  store <3 x i32> zeroinitializer, ptr %at88, align 8
  store i16 0, ptr addrspace(1) null, align 16
  ret void
}

attributes #0 = { "amdgpu-max-memory-cluster-dwords"="32" }
