target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(3) %a0) {
  %v0 = load i32, ptr addrspace(3) %a0, align 16
  %v1 = getelementptr i8, ptr addrspace(3) %a0, i32 76
  %v2 = load i32, ptr addrspace(3) %v1, align 4
  call void @llvm.dbg.value(metadata i32 %v0, metadata !5, metadata !DIExpression()), !dbg !7
  %v3 = load i32, ptr addrspace(3) zeroinitializer, align 4
  %v4 = getelementptr i8, ptr addrspace(3) %a0, i32 1
  %v5 = load i8, ptr addrspace(3) %v4, align 1
  %v6 = add i32 %v0, %v2
  %v7 = add i32 %v6, %v3
  store i8 %v5, ptr addrspace(1) %out, align 16
  store i32 %v7, ptr addrspace(1) zeroinitializer, align 16
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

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
