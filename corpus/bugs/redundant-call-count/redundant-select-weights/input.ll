define i32 @f(i1 %c, i1 %other, i32 %a, i32 %b) !prof !0 {
  %first = select i1 %c, i32 %a, i32 %b, !prof !1
  %second = select i1 %other, i32 %first, i32 %first, !prof !2
  ret i32 %second
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 900, i32 100}
!2 = !{!"branch_weights", i32 10, i32 990}
