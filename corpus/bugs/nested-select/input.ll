define i32 @f(i1 %outer, i1 %inner, i32 %a, i32 %b) !prof !0 {
  %first = select i1 %inner, i32 %a, i32 %b, !prof !1
  %second = select i1 %outer, i32 %first, i32 %b, !prof !2
  ret i32 %second
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 100, i32 900}
!2 = !{!"branch_weights", i32 800, i32 200}
