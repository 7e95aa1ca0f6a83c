define void @f(i1 noundef %isOn, i32 %kind) !prof !0 {
entry:
  %notOne = icmp ne i32 %kind, 1
  %notFive = icmp ne i32 %kind, 5
  %isNeither = and i1 %notOne, %notFive
  %isWanted = select i1 %isOn, i1 %isNeither, i1 false, !prof !1
  br i1 %isWanted, label %yes, label %no, !prof !2
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 300, i32 700}
!2 = !{!"branch_weights", i32 270, i32 730}
