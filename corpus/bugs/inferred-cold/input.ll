define void @f() !prof !0 {
  call void @report() cold
  ret void
}

define void @rightlyCold() !prof !99 {
  call void @report() cold
  ret void
}

declare void @report()

!0 = !{!"function_entry_count", i64 1000}

!llvm.module.flags = !{!90}
!90 = !{i32 1, !"ProfileSummary", !91}
!91 = !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10000}, !{!"MaxInternalCount", i64 10000}, !{!"MaxFunctionCount", i64 10000}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !92}
!92 = !{!"DetailedSummary", !{!{i32 990000, i64 100, i32 1}, !{i32 999999, i64 10, i32 2}}}
!99 = !{!"function_entry_count", i64 1}
