target triple = "amdgcn-amd-amdhsa"

define void @f() !prof !0 {
  call void (i32, ...) @log(i32 1, i32 2)
  ret void
}

define void @log(i32 %level, ...) !prof !0 {
  call void @work(i32 %level)
  ret void
}

declare void @work(i32)

!0 = !{!"function_entry_count", i64 1000}
