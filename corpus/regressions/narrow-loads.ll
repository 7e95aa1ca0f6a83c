; Two loads of a byte each fill a register. The last block has no cluster.
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %out) !dbg !3 {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr i8, ptr addrspace(1) %p, i32 %lane
  %second = getelementptr i8, ptr addrspace(1) %first, i32 64
  %a = load i8, ptr addrspace(1) %first, !dbg !DILocation(line: 7, scope: !3)
  %b = load i8, ptr addrspace(1) %second, !dbg !DILocation(line: 8, scope: !3)
  %differ = icmp ne i8 %a, %b
  br i1 %differ, label %write, label %end
write:
  store i32 %lane, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
declare i32 @llvm.amdgcn.workitem.id.x()
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "k.cl", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 5, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
