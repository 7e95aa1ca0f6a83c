define void @f() !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, 6
  br i1 %more, label %body, label %done, !prof !1
body:
  call void @work()
  %next = add i32 %i, 1
  br label %loop
done:
  ret void
}

declare void @work()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 6000, i32 1000}
