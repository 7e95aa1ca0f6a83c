define void @f(i1 %first) !prof !0 {
entry:
  br i1 %first, label %again, label %done, !prof !1
again:
  call void @once()
  br label %done
done:
  ret void
}

define void @once() norecurse !prof !2 {
  call void @f(i1 false)
  ret void
}

!0 = !{!"function_entry_count", i64 2000}
!1 = !{!"branch_weights", i32 1000, i32 1000}
!2 = !{!"function_entry_count", i64 1000}
