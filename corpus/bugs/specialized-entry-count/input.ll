define void @f(i32 %size) !prof !0 {
  call void @scale(i32 4)
  call void @scale(i32 %size)
  ret void
}

define internal void @scale(i32 %factor) !prof !1 {
  call void @use(i32 %factor)
  ret void
}

declare void @use(i32)

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"function_entry_count", i64 2000}
