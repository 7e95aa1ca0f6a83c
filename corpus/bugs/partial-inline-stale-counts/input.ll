define void @f(i1 %skip, i1 %other) !prof !0 {
  call void @guarded(i1 %skip)
  call void @earlier(i1 %other)
  ret void
}

define void @earlier(i1 %skip) !prof !1 {
entry:
  br i1 %skip, label %done, label %work, !prof !2
work:
  call void @onEarlier()
  br label %done
done:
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

declare void @onEarlier()
declare void @onWork()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"function_entry_count", i64 5000}
!2 = !{!"branch_weights", i32 4000, i32 1000}
