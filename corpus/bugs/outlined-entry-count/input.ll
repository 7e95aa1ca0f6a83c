define void @f(i1 %skip) !prof !0 {
  call void @guarded(i1 %skip)
  ret void
}

define void @guarded(i1 %skip) !prof !1 {
entry:
  br i1 %skip, label %done, label %work, !prof !2
work:
  call void @onWork()
  br label %done
done:
  ret void
}

declare void @onWork()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"function_entry_count", i64 5000}
!2 = !{!"branch_weights", i32 4000, i32 1000}
