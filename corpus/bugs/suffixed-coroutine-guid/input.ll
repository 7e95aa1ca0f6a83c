target triple = "x86_64-unknown-linux-gnu"
; It has no llvm.coro.end, whose type differs between releases, so it ends in a
; call that does not return.
define ptr @work.llvm.1() presplitcoroutine "use-sample-profile" !dbg !4 {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null), !dbg !5
  %size = call i64 @llvm.coro.size.i64(), !dbg !5
  %memory = call ptr @allocate(i64 %size), !dbg !5
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory), !dbg !5
  %state = call i8 @llvm.coro.suspend(token none, i1 false), !dbg !6
  switch i8 %state, label %end [
    i8 0, label %resumed
  ], !dbg !6
resumed:
  call void @finish(), !dbg !7
  unreachable, !dbg !7
end:
  ret ptr %frame, !dbg !8
}
declare ptr @allocate(i64)
declare void @finish() noreturn
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare i64 @llvm.coro.size.i64()
declare ptr @llvm.coro.begin(token, ptr)
declare i8 @llvm.coro.suspend(token, i1)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "work", linkageName: "work", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = !DILocation(line: 4, scope: !4)
!8 = !DILocation(line: 5, scope: !4)
