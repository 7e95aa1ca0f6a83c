define void @f() personality ptr null !prof !0 {
entry:
  invoke void @work() to label %done unwind label %pad, !prof !1
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
done:
  ret void
}

declare void @work()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 2147483648, i32 0}
