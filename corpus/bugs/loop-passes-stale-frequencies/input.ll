define i32 @f0(i1 %p) !prof !13 {
  br label %bb0

bb0:
  switch i32 0, label %bb3 [
    i32 0, label %bb1
    i32 1, label %bb2
  ], !prof !14

bb1:
  %v0 = select i1 %p, i32 1, i32 0, !prof !15
  br label %bb2

bb2:
  br i1 false, label %bb0, label %bb3, !prof !16

bb3:
  %v1 = call i32 @f1()
  ret i32 %v1
}

define i32 @f1() !prof !17 {
  ret i32 0
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ProfileSummary", !1}
!1 = !{!2, !3, !4, !5, !6, !7, !8, !9}
!2 = !{!"ProfileFormat", !"InstrProf"}
!3 = !{!"TotalCount", i64 3435}
!4 = !{!"MaxCount", i64 3435}
!5 = !{!"MaxInternalCount", i64 3435}
!6 = !{!"MaxFunctionCount", i64 3435}
!7 = !{!"NumCounts", i64 2}
!8 = !{!"NumFunctions", i64 1}
!9 = !{!"DetailedSummary", !10}
!10 = !{!11, !12}
!11 = !{i32 990000, i64 5, i32 1}
!12 = !{i32 999999, i64 1, i32 2}
!13 = !{!"function_entry_count", i64 1683}
!14 = !{!"branch_weights", i32 0, i32 1683, i32 0}
!15 = !{!"branch_weights", i32 187, i32 1496}
!16 = !{!"branch_weights", i32 0, i32 1683}
!17 = !{!"function_entry_count", i64 3435}
