; Only a debug value uses the loaded value in the loop, so nothing waits for it
; before the loop.

; REQUIRES: amdgpu-registered-target
; RUN: llc -mcpu=gfx900 < %s | FileCheck %s

; CHECK:     global_load_dword
; CHECK-NOT: s_waitcnt
; CHECK:     global_store_dword

target triple = "amdgcn-amd-amdhsa"

define i32 @kernel(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 inreg %count) !dbg !5 {
entry:
  %result = load i32, ptr addrspace(1) %in
  br label %loop

loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.dbg.value(metadata i32 %result, metadata !6, metadata !DIExpression()), !dbg !7
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %turn
  store i32 %turn, ptr addrspace(1) %slot
  %next = add i32 %turn, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %exit

exit:
  ret i32 %result
}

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
