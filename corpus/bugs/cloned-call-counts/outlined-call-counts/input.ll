define void @f(i1 %skip) !prof !0 {
  call void @guarded(i1 %skip), !prof !1
  ret void
}

define void @guarded(i1 %skip) !prof !2 {
entry:
  br i1 %skip, label %done, label %work, !prof !3
work:
  call void @onWork(), !prof !1
  br label %done
done:
  ret void
}

declare void @onWork()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1000}
!2 = !{!"function_entry_count", i64 5000}
!3 = !{!"branch_weights", i32 4000, i32 1000}
