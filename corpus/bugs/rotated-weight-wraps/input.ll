target triple = "x86_64-unknown-linux-gnu"

declare void @work()

define void @twice() !prof !0 {
entry:
  br label %test

test:
  %n = phi i32 [ 0, %entry ], [ %m, %loop ]
  %again = icmp ult i32 %n, 2
  br i1 %again, label %loop, label %done, !prof !1

loop:
  call void @work()
  %m = add i32 %n, 1
  br label %test

done:
  ret void
}

!0 = !{!"function_entry_count", i64 500}
!1 = !{!"branch_weights", i32 470, i32 500}
