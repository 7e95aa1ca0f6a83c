define internal i32 @first(i32 %x) unnamed_addr !prof !0 {
entry:
  %isSmall = icmp ult i32 %x, 10
  br i1 %isSmall, label %small, label %large, !prof !1
small:
  call void @onSmall(), !prof !2
  ret i32 0
large:
  call void @onLarge()
  ret i32 %x
}

define internal i32 @second(i32 %x) unnamed_addr !prof !3 {
entry:
  %isSmall = icmp ult i32 %x, 10
  br i1 %isSmall, label %small, label %large, !prof !4
small:
  call void @onSmall(), !prof !5
  ret i32 0
large:
  call void @onLarge()
  ret i32 %x
}

define i32 @callsFirst(i32 %x) !prof !0 {
  %result = call i32 @first(i32 %x)
  ret i32 %result
}

define void @callsSecond(i32 %x) !prof !3 {
  call i32 @second(i32 %x)
  ret void
}

declare void @onSmall()
declare void @onLarge()

!0 = !{!"function_entry_count", i64 200}
!1 = !{!"branch_weights", i32 3, i32 1}
!2 = !{!"branch_weights", i32 150}
!3 = !{!"function_entry_count", i64 8000}
!4 = !{!"branch_weights", i32 1, i32 7}
!5 = !{!"branch_weights", i32 1000}
