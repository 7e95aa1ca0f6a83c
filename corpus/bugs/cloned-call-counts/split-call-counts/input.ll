define void @f(ptr %item) !prof !0 {
entry:
  %isNull = icmp eq ptr %item, null
  br i1 %isNull, label %call, label %prepare, !prof !1
prepare:
  call void @onPrepare(), !prof !2
  br label %call
call:
  call void @use(ptr %item), !prof !3
  ret void
}

define void @use(ptr %item) !prof !0 {
  ret void
}

declare void @onPrepare()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 10, i32 990}
!2 = !{!"branch_weights", i32 990}
!3 = !{!"branch_weights", i32 1000}
