define weak void @f() !prof !0 {
  call void @helper()
  ret void
}

define void @helper() !prof !1 {
  call void @work()
  ret void
}

declare void @work()

!llvm.module.flags = !{!2, !3}
!0 = !{!"function_entry_count", i64 100}
!1 = !{!"function_entry_count", i64 1000}
!2 = !{i32 7, !"openmp", i32 51}
!3 = !{i32 7, !"openmp-device", i32 51}
