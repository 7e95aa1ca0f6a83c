define void @f(i32 %size) !prof !0 {
  call void @scale(i32 4), !prof !1
  call void @scale(i32 %size), !prof !1
  ret void
}

define internal void @scale(i32 %factor) !prof !2 {
  call void @use(i32 %factor), !prof !3
  ret void
}

declare void @use(i32)

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1000}
!2 = !{!"function_entry_count", i64 2000}
!3 = !{!"branch_weights", i32 2000}
