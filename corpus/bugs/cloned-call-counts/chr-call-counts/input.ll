define i32 @f(i32 %kind, i32 %value) !prof !0 {
entry:
  %notOne = icmp ne i32 %kind, 1
  %notTwo = icmp ne i32 %kind, 2
  %first = select i1 %notOne, i32 %value, i32 11, !prof !1
  %second = select i1 %notTwo, i32 %first, i32 22, !prof !2
  call void @work(), !prof !3
  br label %done
done:
  ret i32 %second
}

declare void @work()

!llvm.module.flags = !{!4}
!0 = !{!"function_entry_count", i64 10000}
!1 = !{!"branch_weights", i32 9990, i32 10}
!2 = !{!"branch_weights", i32 9995, i32 5}
!3 = !{!"branch_weights", i32 10000}
!4 = !{i32 1, !"ProfileSummary", !5}
!5 = !{!{!"ProfileFormat", !"SampleProfile"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10000}, !{!"MaxInternalCount", i64 10000}, !{!"MaxFunctionCount", i64 10000}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !6}
!6 = !{!"DetailedSummary", !{!{i32 990000, i64 10, i32 1}, !{i32 999999, i64 1, i32 2}}}
