define void @f(i2 %way, i1 %c) !prof !0 {
entry:
  %target = select i1 %c, ptr @left, ptr @right, !prof !5
  switch i2 %way, label %zero [
    i2 1, label %one
    i2 2, label %two
  ], !prof !1
zero:
  call void @onZero()
  call void %target(), !prof !2
  br label %join
one:
  call void @onOne(i32 1)
  call void %target(), !prof !3
  br label %join
two:
  call void @onTwo(i64 2)
  call void %target(), !prof !2
  br label %join
join:
  ret void
}

declare void @left()
declare void @right()
declare void @onZero()
declare void @onOne(i32)
declare void @onTwo(i64)

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 100, i32 800, i32 100}
!2 = !{!"VP", i32 0, i64 100, i64 3802044655112638332, i64 100}
!3 = !{!"VP", i32 0, i64 800, i64 1762698343970117761, i64 800}
!5 = !{!"branch_weights", i32 800, i32 200}
