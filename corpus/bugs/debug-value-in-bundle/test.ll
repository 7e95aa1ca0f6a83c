; The debug values in a bundle of loads do not change the post-RA schedule.

; REQUIRES: amdgpu-registered-target
; RUN: llc < %s -mcpu=gfx900 -asm-verbose=false | grep '^[[:space:]][a-z]*_' > %t.debug
; RUN: grep -v 'call void @llvm.dbg' %s | llc -mcpu=gfx900 -asm-verbose=false | grep '^[[:space:]][a-z]*_' > %t.plain
; RUN: diff %t.plain %t.debug

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) !dbg !5 {
  %a = load i32, ptr addrspace(1) %in
  call void @llvm.dbg.value(metadata i32 %a, metadata !6, metadata !DIExpression()), !dbg !7
  %in8 = getelementptr inbounds i32, ptr addrspace(1) %in, i64 8
  %b = load i32, ptr addrspace(1) %in8
  call void @llvm.dbg.value(metadata i32 %b, metadata !6, metadata !DIExpression()), !dbg !7
  %in16 = getelementptr inbounds i32, ptr addrspace(1) %in, i64 16
  %c = load i32, ptr addrspace(1) %in16
  store i32 %c, ptr addrspace(1) %out
  %out8 = getelementptr inbounds i32, ptr addrspace(1) %out, i64 8
  store i32 %b, ptr addrspace(1) %out8
  %twice = shl i32 %a, 1
  %out16 = getelementptr inbounds i32, ptr addrspace(1) %out, i64 16
  store i32 %twice, ptr addrspace(1) %out16
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "kernel.cl", directory: ".")
!2 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!3 = !DISubroutineType(types: !{})
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = distinct !DISubprogram(name: "kernel", scope: !1, file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!6 = !DILocalVariable(name: "x", scope: !5, file: !1, line: 1, type: !2)
!7 = !DILocation(line: 2, scope: !5)
