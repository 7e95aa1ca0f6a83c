define void @f(i32 %kind, i1 %isLoud) !prof !0 {
entry:
  %isFour = icmp eq i32 %kind, 4
  br i1 %isFour, label %four, label %other
four:
  call void @onFour()
  br label %test
other:
  call void @onOther()
  br label %test
test:
  %index = add i32 %kind, -1
  %isOneOrTwo = icmp ult i32 %index, 2
  br i1 %isOneOrTwo, label %yes, label %no, !prof !1
yes:
  call void @onYes()
  ret void
no:
  %isZero = icmp eq i32 %kind, 0
  %isBoth = and i1 %isZero, %isLoud
  br i1 %isBoth, label %loud, label %exit, !prof !2
loud:
  call void @onLoud()
  br label %exit
exit:
  ret void
}

declare void @onFour()
declare void @onOther()
declare void @onYes()
declare void @onLoud()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 900, i32 100}
!2 = !{!"branch_weights", i32 60, i32 40}
