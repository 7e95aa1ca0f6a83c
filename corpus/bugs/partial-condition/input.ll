define i1 @f(i1 %flag, i32 %kind) !prof !0 {
  %one = icmp eq i32 %kind, 1
  %two = icmp eq i32 %kind, 2
  %either = select i1 %flag, i1 true, i1 %one, !prof !1
  %result = select i1 %either, i1 %two, i1 false, !prof !2
  ret i1 %result
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 400, i32 600}
!2 = !{!"branch_weights", i32 990, i32 10}
