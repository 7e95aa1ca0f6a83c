; Only the second of three iterations can leave early, so unrolling folds the others' tests.
define void @f(i1 %stops) !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %second = icmp eq i32 %i, 1
  %leaves = and i1 %second, %stops
  br i1 %leaves, label %early, label %body, !prof !1
body:
  call void @work()
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done, !prof !2
early:
  call void @onEarly()
  ret void
done:
  ret void
}

declare void @work()
declare void @onEarly()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 500, i32 2000}
!2 = !{!"branch_weights", i32 1500, i32 500}
