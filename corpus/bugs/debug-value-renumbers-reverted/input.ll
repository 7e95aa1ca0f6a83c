target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %p, i32 %n) !dbg !5 {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %base = getelementptr <32 x i32>, ptr addrspace(1) %p, i32 %lane
  call void @llvm.dbg.value(metadata i32 %lane, metadata !6, metadata !DIExpression()), !dbg !7
  %from0 = getelementptr <32 x i32>, ptr addrspace(1) %base, i64 0
  %v0 = load <32 x i32>, ptr addrspace(1) %from0
  call void @llvm.dbg.value(metadata i32 0, metadata !6, metadata !DIExpression()), !dbg !7
  %from1 = getelementptr <32 x i32>, ptr addrspace(1) %base, i64 64
  %v1 = load <32 x i32>, ptr addrspace(1) %from1
  call void @llvm.dbg.value(metadata i32 1, metadata !6, metadata !DIExpression()), !dbg !7
  %from2 = getelementptr <32 x i32>, ptr addrspace(1) %base, i64 128
  %v2 = load <32 x i32>, ptr addrspace(1) %from2
  call void @llvm.dbg.value(metadata i32 2, metadata !6, metadata !DIExpression()), !dbg !7
  %from3 = getelementptr <32 x i32>, ptr addrspace(1) %base, i64 192
  %v3 = load <32 x i32>, ptr addrspace(1) %from3
  call void @llvm.dbg.value(metadata i32 3, metadata !6, metadata !DIExpression()), !dbg !7
  call void @llvm.amdgcn.wave.barrier()
  %to0 = getelementptr <32 x i32>, ptr addrspace(1) %base, i64 7
  store <32 x i32> %v0, ptr addrspace(1) %to0
  %to1 = getelementptr <32 x i32>, ptr addrspace(1) %base, i64 71
  store <32 x i32> %v1, ptr addrspace(1) %to1
  %to2 = getelementptr <32 x i32>, ptr addrspace(1) %base, i64 135
  store <32 x i32> %v2, ptr addrspace(1) %to2
  %to3 = getelementptr <32 x i32>, ptr addrspace(1) %base, i64 199
  store <32 x i32> %v3, ptr addrspace(1) %to3
  ret void
}

declare void @llvm.amdgcn.wave.barrier()
declare i32 @llvm.amdgcn.workitem.id.x()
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
