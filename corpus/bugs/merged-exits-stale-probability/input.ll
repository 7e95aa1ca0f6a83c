define void @f(i32 %limit) !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, 3
  br i1 %more, label %test, label %done, !prof !1
test:
  %found = icmp eq i32 %i, %limit
  br i1 %found, label %done, label %body, !prof !2
body:
  call void @work()
  %next = add i32 %i, 1
  br label %loop
done:
  ret void
}

declare void @work()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 2700, i32 700}
!2 = !{!"branch_weights", i32 300, i32 2400}
