define i32 @f(i32 %kind, i32 %value) !prof !0 {
entry:
  %notOne = icmp ne i32 %kind, 1
  %notTwo = icmp ne i32 %kind, 2
  %notSix = icmp ne i32 %kind, 6
  %first = select i1 %notOne, i32 %value, i32 11, !prof !1
  %second = select i1 %notTwo, i32 %first, i32 22, !prof !2
  %third = select i1 %notSix, i32 %second, i32 66, !prof !3
  br label %done
done:
  ret i32 %third
}

!llvm.module.flags = !{!4}
!0 = !{!"function_entry_count", i64 10000}
!1 = !{!"branch_weights", i32 9905, i32 95}
!2 = !{!"branch_weights", i32 9910, i32 90}
!3 = !{!"branch_weights", i32 9920, i32 80}
!4 = !{i32 1, !"ProfileSummary", !5}
!5 = !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10000}, !{!"MaxInternalCount", i64 10000}, !{!"MaxFunctionCount", i64 10000}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !6}
!6 = !{!"DetailedSummary", !{!{i32 990000, i64 10, i32 1}, !{i32 999999, i64 1, i32 2}}}
