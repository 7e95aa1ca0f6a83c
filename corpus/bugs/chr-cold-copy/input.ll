define void @f(i32 %kind) !prof !0 {
entry:
  %isOne = icmp eq i32 %kind, 1
  br i1 %isOne, label %one, label %next, !prof !1
one:
  call void @onOne()
  br label %next
next:
  %isTwo = icmp eq i32 %kind, 2
  br i1 %isTwo, label %two, label %done, !prof !2
two:
  call void @onTwo()
  br label %done
done:
  ret void
}

declare void @onOne()
declare void @onTwo()

!llvm.module.flags = !{!3}
!0 = !{!"function_entry_count", i64 10000}
!1 = !{!"branch_weights", i32 95, i32 9905}
!2 = !{!"branch_weights", i32 90, i32 9910}
!3 = !{i32 1, !"ProfileSummary", !4}
!4 = !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10000}, !{!"MaxInternalCount", i64 10000}, !{!"MaxFunctionCount", i64 10000}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !5}
!5 = !{!"DetailedSummary", !{!{i32 990000, i64 10, i32 1}, !{i32 999999, i64 1, i32 2}}}
