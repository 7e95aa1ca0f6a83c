; The count of the promoted call does not fit in 32 bits.
define void @f(ptr %callee) !prof !0 {
  call void %callee(), !prof !1
  ret void
}

define void @hot() !prof !0 {
  call void @work()
  ret void
}

declare void @work()

!0 = !{!"function_entry_count", i64 5000000000}
!1 = !{!"VP", i32 0, i64 5000000000, i64 -8269091651996404185, i64 5000000000}
