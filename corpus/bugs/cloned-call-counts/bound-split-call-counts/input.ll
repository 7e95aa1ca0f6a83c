define void @f() !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  %more = icmp ne i32 %i, 12
  br i1 %more, label %body, label %done, !prof !1
body:
  %early = icmp ult i32 %i, 3
  br i1 %early, label %first, label %second, !prof !2
first:
  call void @onEarly()
  br label %join
second:
  call void @onLate()
  br label %join
join:
  call void @work(), !prof !3
  %next = add nuw nsw i32 %i, 1
  br label %loop
done:
  ret void
}

declare void @onEarly()
declare void @onLate()
declare void @work()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 12000, i32 1000}
!2 = !{!"branch_weights", i32 3000, i32 9000}
!3 = !{!"branch_weights", i32 12000}
