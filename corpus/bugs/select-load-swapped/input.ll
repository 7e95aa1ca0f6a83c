define i32 @f(i1 %local, ptr %other, i32 %value) !prof !0 {
entry:
  %slot = alloca i32
  store i32 %value, ptr %slot
  %from = select i1 %local, ptr %slot, ptr %other, !prof !1
  %result = load i32, ptr %from
  ret i32 %result
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 900, i32 100}
