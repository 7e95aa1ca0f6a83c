define i32 @f(i4 %level) !prof !0 {
  %step = uitofp i4 %level to float
  %x = fmul float %step, 20.5
  %high = fcmp ugt float %x, 255.0
  %whole = fptosi float %x to i32
  %result = select i1 %high, i32 255, i32 %whole, !prof !1
  ret i32 %result
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 100, i32 900}
