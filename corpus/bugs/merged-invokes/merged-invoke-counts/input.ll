define void @f(i1 %rare) personality ptr @personality !prof !0 {
entry:
  br i1 %rare, label %seldom, label %often, !prof !1
seldom:
  call void @onSeldom()
  invoke void @work(i32 1) to label %done unwind label %pad, !prof !2
often:
  invoke void @work(i32 2) to label %done unwind label %pad, !prof !3
done:
  call void @onDone()
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup
  call void @onThrow()
  resume { ptr, i32 } %caught
}

declare i32 @personality(...)
declare void @work(i32)
declare void @onSeldom()
declare void @onDone()
declare void @onThrow()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 100, i32 900}
!2 = !{!"branch_weights", i32 100}
!3 = !{!"branch_weights", i32 900}
