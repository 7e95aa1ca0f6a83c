; Each part of a split s.buffer.load describes only the bytes that it reads.

; REQUIRES: amdgpu-registered-target
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -stop-after=finalize-isel < %s | FileCheck %s

; CHECK-DAG: BUFFER_LOAD_DWORDX4_OFFEN {{.*}}, 0, 0, 0, implicit $exec :: (dereferenceable invariant load (s128){{(, align 32)?}})
; CHECK-DAG: BUFFER_LOAD_DWORDX4_OFFEN {{.*}}, 16, 0, 0, implicit $exec :: (dereferenceable invariant load (s128) from unknown-address + 16
define amdgpu_ps <8 x float> @divergent_offset(<4 x i32> inreg %rsrc, i32 %offset) {
  %v = call <8 x float> @llvm.amdgcn.s.buffer.load.v8f32(<4 x i32> %rsrc, i32 %offset, i32 0)
  ret <8 x float> %v
}
