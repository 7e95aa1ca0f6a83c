target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <16 x i32> %a0) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl i32 %lane, 4
  %v0 = getelementptr i8, ptr addrspace(1) zeroinitializer, i32 %offset
  br label %bb0

bb0:
  store <16 x i32> %a0, ptr addrspace(1) zeroinitializer, align 4
  %v1 = getelementptr i8, ptr addrspace(1) %v0, i32 132
  store <16 x i32> zeroinitializer, ptr addrspace(1) %v1, align 4
  call void @llvm.dbg.value(metadata i32 0, metadata !5, metadata !DIExpression()), !dbg !7
  br label %bb1

bb1:
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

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
!7 = !DILocation(line: 5, scope: !3)
