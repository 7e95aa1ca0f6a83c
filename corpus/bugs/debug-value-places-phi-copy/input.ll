target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel() !dbg !3 {
entry:
  br label %outer

outer:
  %start = phi float [ 0.0, %entry ], [ %sum, %latch ]
  br label %inner

inner:
  %partial = phi float [ %start, %outer ], [ %sum, %inner ]
  %turn = phi i32 [ 0, %outer ], [ %next, %inner ]
    #dbg_value(float %partial, !4, !DIExpression(), !5)
  %offset = shl i32 %turn, 8
  %row = getelementptr i8, ptr addrspace(3) null, i32 %offset
  %place = getelementptr i8, ptr addrspace(3) %row, i32 240
  %four = load <4 x float>, ptr addrspace(3) %place, align 16
  %scaled = fmul contract <4 x float> zeroinitializer, %four
  %shifted = fadd contract <4 x float> zeroinitializer, %scaled
  %score = extractelement <4 x float> %shifted, i64 3
  %weight = call contract float @llvm.amdgcn.exp2.f32(float %score)
  %kept = fmul contract float %partial, 0.0
  %sum = fadd contract float %weight, %kept
  %next = add i32 %turn, 1
  br i1 false, label %latch, label %inner

latch:
  br label %outer
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", file: !1, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "x", scope: !3, type: !DIBasicType(name: "int", size: 32))
!5 = !DILocation(line: 1, scope: !3)
