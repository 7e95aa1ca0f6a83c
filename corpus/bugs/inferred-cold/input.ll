define void @f() !prof !0 {
  call void @report() cold
  ret void
}

; The fix leaves f alone, and this gives the oracle something to judge then.
define void @simplified(i1 %c) !prof !0 {
  br i1 %c, label %empty, label %exit, !prof !99
empty:
  br label %work
work:
  call void @report()
  br label %exit
exit:
  ret void
}

declare void @report()

!0 = !{!"function_entry_count", i64 1000}

!llvm.module.flags = !{!90}
!90 = !{i32 1, !"ProfileSummary", !91}
!91 = !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10000}, !{!"MaxInternalCount", i64 10000}, !{!"MaxFunctionCount", i64 10000}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !92}
!92 = !{!"DetailedSummary", !{!{i32 990000, i64 100, i32 1}, !{i32 999999, i64 10, i32 2}}}
!99 = !{!"branch_weights", i32 300, i32 700}
