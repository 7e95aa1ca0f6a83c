define i32 @f() !prof !0 {
  %size = call i32 @measure(), !prof !2
  %enough = call i32 @atLeast(i32 %size, i32 0), !prof !2
  ret i32 %enough
}

define i32 @atLeast(i32 %x, i32 %least) !prof !1 {
  %larger = call i32 @llvm.umax.i32(i32 %x, i32 %least)
  ret i32 %larger
}

declare i32 @measure()
declare i32 @llvm.umax.i32(i32, i32)

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"function_entry_count", i64 10000}
!2 = !{!"branch_weights", i32 1000}

!llvm.module.flags = !{!90}
!90 = !{i32 1, !"ProfileSummary", !91}
!91 = !{!{!"ProfileFormat", !"SampleProfile"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10000}, !{!"MaxInternalCount", i64 10000}, !{!"MaxFunctionCount", i64 10000}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !92}
!92 = !{!"DetailedSummary", !{!{i32 990000, i64 100, i32 1}, !{i32 999999, i64 10, i32 2}}}
