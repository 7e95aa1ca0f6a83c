define void @f() !prof !0 {
  call void @helper()
  ret void
}

define void @helper() alwaysinline !prof !1 {
  call void @work()
  ret void
}

declare void @work()

!llvm.module.flags = !{!2}
!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"function_entry_count", i64 1200}
!2 = !{i32 1, !"ProfileSummary", !3}
!3 = !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10000}, !{!"MaxInternalCount", i64 10000}, !{!"MaxFunctionCount", i64 10000}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !4}
!4 = !{!"DetailedSummary", !{!{i32 990000, i64 10, i32 1}, !{i32 999999, i64 1, i32 2}}}
