target triple = "amdgcn-amd-amdhsa"

define i32 @f(ptr addrspace(1) %in, i32 %n) !dbg !5 {
  %square = mul i32 %n, %n
  call void @llvm.amdgcn.sched.barrier(i32 128)
  %a = load i32, ptr addrspace(1) %in
  call void @llvm.dbg.value(metadata i32 %a, metadata !6, metadata !DIExpression()), !dbg !7
  %in64 = getelementptr inbounds i32, ptr addrspace(1) %in, i64 64
  %b = load i32, ptr addrspace(1) %in64
  %x = xor i32 %a, %square
  %y = xor i32 %x, %b
  ret i32 %y
}

declare void @llvm.amdgcn.sched.barrier(i32)
declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "kernel.cl", directory: ".")
!2 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!3 = !DISubroutineType(types: !{})
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!6 = !DILocalVariable(name: "x", scope: !5, file: !1, line: 1, type: !2)
!7 = !DILocation(line: 2, scope: !5)
