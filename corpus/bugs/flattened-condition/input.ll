define void @f(i32 %kind) !prof !0 {
entry:
  %isOne = icmp eq i32 %kind, 1
  br i1 %isOne, label %yes, label %second, !prof !1
second:
  %isTwo = icmp eq i32 %kind, 2
  br i1 %isTwo, label %yes, label %done, !prof !2
yes:
  call void @onYes()
  br label %done
done:
  ret void
}

declare void @onYes()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 500, i32 500}
!2 = !{!"branch_weights", i32 125, i32 375}
