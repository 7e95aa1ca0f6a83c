; ModuleID = 'flush.c'
source_filename = "flush.c"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@__oclc_ABI_version = weak_odr hidden local_unnamed_addr addrspace(4) constant i32 500

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define hidden i32 @f(ptr addrspace(1) nocapture noundef writeonly %0, ptr addrspace(1) nocapture noundef readonly %1, i32 noundef %2) local_unnamed_addr #0 !dbg !9 {
    #dbg_value(ptr addrspace(1) %0, !16, !DIExpression(), !22)
    #dbg_value(ptr addrspace(1) %1, !17, !DIExpression(), !22)
    #dbg_value(i32 %2, !18, !DIExpression(), !22)
  %4 = load i32, ptr addrspace(1) %1, align 4, !dbg !23, !tbaa !24
    #dbg_value(i32 %4, !19, !DIExpression(), !22)
  br label %5, !dbg !28

5:                                                ; preds = %5, %3
  %6 = phi i32 [ %2, %3 ], [ %9, %5 ]
    #dbg_value(i32 %6, !18, !DIExpression(), !22)
    #dbg_value(i32 %4, !20, !DIExpression(), !29)
  %7 = sext i32 %6 to i64, !dbg !30
  %8 = getelementptr inbounds i32, ptr addrspace(1) %0, i64 %7, !dbg !30
  store i32 %6, ptr addrspace(1) %8, align 4, !dbg !31, !tbaa !24
  %9 = add nsw i32 %6, -1, !dbg !32
    #dbg_value(i32 %9, !18, !DIExpression(), !22)
  %10 = icmp eq i32 %9, 0, !dbg !33
  br i1 %10, label %11, label %5, !dbg !33, !llvm.loop !34

11:                                               ; preds = %5
  ret i32 %4, !dbg !38
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "amdgpu-no-agpr" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "amdgpu-waves-per-eu"="4,10" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx900" "target-features"="+16-bit-insts,+ci-insts,+dpp,+gfx8-insts,+gfx9-insts,+s-memrealtime,+s-memtime-inst,+wavefrontsize64" "uniform-work-group-size"="false" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.ident = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 19.1.7 (3~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "flush.c", directory: "/tmp/dv", checksumkind: CSK_MD5, checksum: "b8bd96b6aab4be92e0a8856d2af3bfa3")
!2 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!3 = !{i32 7, !"Dwarf Version", i32 5}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 4}
!6 = !{i32 8, !"PIC Level", i32 2}
!7 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!8 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!9 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 2, type: !10, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !15)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !13, !13, !12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !14, size: 64)
!14 = !DIDerivedType(tag: DW_TAG_typedef, name: "Global", file: !1, line: 1, baseType: !12)
!15 = !{!16, !17, !18, !19, !20}
!16 = !DILocalVariable(name: "out", arg: 1, scope: !9, file: !1, line: 2, type: !13)
!17 = !DILocalVariable(name: "in", arg: 2, scope: !9, file: !1, line: 2, type: !13)
!18 = !DILocalVariable(name: "n", arg: 3, scope: !9, file: !1, line: 2, type: !12)
!19 = !DILocalVariable(name: "first", scope: !9, file: !1, line: 3, type: !12)
!20 = !DILocalVariable(name: "copy", scope: !21, file: !1, line: 6, type: !12)
!21 = distinct !DILexicalBlock(scope: !9, file: !1, line: 5, column: 6)
!22 = !DILocation(line: 0, scope: !9)
!23 = !DILocation(line: 3, column: 15, scope: !9)
!24 = !{!25, !25, i64 0}
!25 = !{!"int", !26, i64 0}
!26 = !{!"omnipotent char", !27, i64 0}
!27 = !{!"Simple C/C++ TBAA"}
!28 = !DILocation(line: 5, column: 3, scope: !9)
!29 = !DILocation(line: 0, scope: !21)
!30 = !DILocation(line: 7, column: 5, scope: !21)
!31 = !DILocation(line: 7, column: 12, scope: !21)
!32 = !DILocation(line: 8, column: 12, scope: !9)
!33 = !DILocation(line: 8, column: 3, scope: !21)
!34 = distinct !{!34, !28, !35, !36, !37}
!35 = !DILocation(line: 8, column: 15, scope: !9)
!36 = !{!"llvm.loop.mustprogress"}
!37 = !{!"llvm.loop.unroll.disable"}
!38 = !DILocation(line: 9, column: 3, scope: !9)
