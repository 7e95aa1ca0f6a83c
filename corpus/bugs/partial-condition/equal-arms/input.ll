define i32 @f(i1 %flag, i32 %size) !prof !0 {
  %some = icmp ne i32 %size, 0
  %both = select i1 %flag, i1 %some, i1 false, !prof !1
  %result = select i1 %both, i32 %size, i32 0, !prof !2
  ret i32 %result
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 500, i32 500}
!2 = !{!"branch_weights", i32 10, i32 990}
