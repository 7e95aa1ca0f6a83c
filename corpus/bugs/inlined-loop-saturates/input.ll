define void @f() !prof !0 {
  call void @step(i32 4)
  call void @repeat(i32 8)
  ret void
}

define void @repeat(i32 %size) !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @step(i32 %size)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4000
  br i1 %more, label %loop, label %done, !prof !1
done:
  ret void
}

; Only a constant size lets this be inlined.
define void @step(i32 %size) !prof !2 {
  %buffer = alloca i8, i32 %size
  call void @work(ptr %buffer)
  ret void
}

declare void @work(ptr)

!0 = !{!"function_entry_count", i64 10}
!1 = !{!"branch_weights", i32 39990, i32 10}
!2 = !{!"function_entry_count", i64 40010}

!llvm.module.flags = !{!90}
!90 = !{i32 1, !"ProfileSummary", !91}
!91 = !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10000}, !{!"MaxInternalCount", i64 10000}, !{!"MaxFunctionCount", i64 10000}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !92}
!92 = !{!"DetailedSummary", !{!{i32 990000, i64 100, i32 1}, !{i32 999999, i64 10, i32 2}}}
