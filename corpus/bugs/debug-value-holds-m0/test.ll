; RUN: llc -mtriple=amdgcn-amd-amdhsa < %s | grep '^.[a-z]*_' | cut -d';' -f1 > %t.debug
; RUN: grep -v '^ *#dbg_value' %s | llc -mtriple=amdgcn-amd-amdhsa | grep '^.[a-z]*_' | cut -d';' -f1 > %t.plain
; RUN: diff -b %t.debug %t.plain

define amdgpu_kernel void @kernel(<16 x i32> %a0, ptr addrspace(1) %a1, ptr addrspace(1) %a2, ptr addrspace(1) %a3, ptr addrspace(1) %a4, ptr addrspace(1) %a5, ptr addrspace(1) %a6, ptr addrspace(1) %a7, ptr addrspace(1) %a8, <16 x i32> %a9, <16 x i32> %a10, <16 x i32> %a11, ptr addrspace(1) %a12) #0 {
  %v0 = load <16 x i32>, ptr addrspace(1) zeroinitializer, align 16
  %v1 = load <16 x i32>, ptr addrspace(1) %a12, align 16
    #dbg_value(i32 0, !5, !DIExpression(), !7)
  store <3 x i32> zeroinitializer, ptr addrspace(1) zeroinitializer, align 4
  store <3 x i32> zeroinitializer, ptr addrspace(3) zeroinitializer, align 8
  store <16 x i32> %a0, ptr addrspace(1) %a1, align 16
  store <16 x i32> %a10, ptr addrspace(1) %a2, align 16
  store <16 x i32> %a9, ptr addrspace(1) %a3, align 16
  store <16 x i32> zeroinitializer, ptr addrspace(1) %a4, align 16
  store <16 x i32> %a11, ptr addrspace(1) %a5, align 16
  store <16 x i32> %v1, ptr addrspace(1) %a6, align 16
  store <16 x i32> %v0, ptr addrspace(1) %a7, align 16
  store <16 x i32> zeroinitializer, ptr addrspace(1) %a8, align 16
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,256" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", scope: !1, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: null)
!5 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 1, type: !6)
!6 = !DIBasicType(name: "int")
!7 = !DILocation(line: 4, scope: !3)
