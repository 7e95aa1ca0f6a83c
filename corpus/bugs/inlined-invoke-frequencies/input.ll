define void @f() personality ptr @personality !prof !0 {
entry:
  call void @inner(i32 4)
  invoke void @outer(i32 8) to label %done unwind label %failed
done:
  ret void
failed:
  %error = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %error
}

define void @outer(i32 %size) !prof !0 {
  call void @prepare()
  call void @inner(i32 %size)
  ret void
}

; Only a constant size lets this be inlined.
define void @inner(i32 %size) !prof !2 {
  %buffer = alloca i8, i32 %size
  call void @work(ptr %buffer)
  ret void
}

declare void @prepare()
declare void @work(ptr)
declare i32 @personality(...)

!0 = !{!"function_entry_count", i64 1000}
!2 = !{!"function_entry_count", i64 2000}

!llvm.module.flags = !{!90}
!90 = !{i32 1, !"ProfileSummary", !91}
!91 = !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10000}, !{!"MaxInternalCount", i64 10000}, !{!"MaxFunctionCount", i64 10000}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !92}
!92 = !{!"DetailedSummary", !{!{i32 990000, i64 100, i32 1}, !{i32 999999, i64 10, i32 2}}}
