define i32 @f(i32 %x) !prof !0 {
  %first = call i32 @square(i32 %x)
  %second = call i32 @square(i32 %x)
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @square(i32 %x) memory(none) !prof !1 {
  %product = mul i32 %x, %x
  ret i32 %product
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"function_entry_count", i64 2000}
