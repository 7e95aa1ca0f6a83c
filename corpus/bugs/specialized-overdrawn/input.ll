define void @f() !prof !0 {
entry:
  br label %loop
loop:
  call void @scale(i32 4)
  %again = call i1 @hasNext()
  br i1 %again, label %loop, label %done, !prof !2
done:
  ret void
}

define void @scale(i32 %factor) !prof !1 {
  call void @use(i32 %factor)
  ret void
}

declare void @use(i32)
declare i1 @hasNext()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"function_entry_count", i64 10000000}
!2 = !{!"branch_weights", i32 9999000, i32 1000}
