define i32 @f(i32 %x) !prof !0 {
  %first = call i32 @pure(i32 %x), !prof !1
  %second = call i32 @pure(i32 %x), !prof !1
  %sum = add i32 %first, %second
  ret i32 %sum
}

declare i32 @pure(i32) nounwind readnone willreturn

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1000}
