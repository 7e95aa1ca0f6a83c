define void @f(i32 %size) !prof !0 {
  call void @outer(i32 4)
  call void @outer(i32 %size)
  ret void
}

define internal void @outer(i32 %factor) !prof !1 {
  call void @use(i32 %factor)
  call void @inner(i32 7)
  call void @inner(i32 %factor)
  ret void
}

define internal void @inner(i32 %factor) !prof !2 {
  call void @use(i32 %factor)
  ret void
}

declare void @use(i32)

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"function_entry_count", i64 2000}
!2 = !{!"function_entry_count", i64 4000}
