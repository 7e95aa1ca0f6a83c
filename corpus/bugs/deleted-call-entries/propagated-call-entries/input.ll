define i32 @f() !prof !0 {
  %answer = call i32 @constant()
  ret i32 %answer
}

define internal i32 @constant() nounwind willreturn memory(none) !prof !0 {
  ret i32 42
}

!0 = !{!"function_entry_count", i64 1000}
