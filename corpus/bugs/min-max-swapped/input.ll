define i32 @f(float %x) !prof !0 {
  %low = fcmp ule float %x, 0.0
  %whole = fptosi float %x to i32
  %result = select i1 %low, i32 0, i32 %whole, !prof !1
  ret i32 %result
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 100, i32 900}
