define void @f(i32 %x) {
entry:
  %small = icmp ne i32 %x, 9
  br i1 %small, label %seldom, label %often, !prof !0
seldom:
  call void @seldom()
  ret void
often:
  call void @often()
  ret void
}

declare void @seldom()
declare void @often()

!0 = !{!"branch_weights", i32 1, i32 99}
