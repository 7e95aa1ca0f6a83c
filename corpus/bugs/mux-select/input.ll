define i32 @f(i1 %first, i1 %second) !prof !0 {
entry:
  br i1 %first, label %done, label %test, !prof !1
test:
  br i1 %second, label %done, label %work, !prof !2
work:
  call void @onWork()
  ret i32 0
done:
  %result = phi i32 [ 1, %entry ], [ 2, %test ]
  call void @onDone()
  ret i32 %result
}

declare void @onWork()
declare void @onDone()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 200, i32 800}
!2 = !{!"branch_weights", i32 100, i32 700}
