define i32 @f0(i1 %p, i32 %a0) {
  %v0 = icmp eq i32 %a0, 0
  %v1 = or i1 %p, %v0
  %v2 = icmp ult i32 %a0, 2
  %v3 = or i1 %v1, %v2
  br i1 %v3, label %bb0, label %bb1, !prof !0

bb0:
  %v4 = select i1 %p, i32 0, i32 0, !prof !1
  ret i32 0

bb1:
  ret i32 0
}

!0 = !{!"branch_weights", i32 1188, i32 264}
!1 = !{!"branch_weights", i32 132, i32 1056}
