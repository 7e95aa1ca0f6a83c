define i32 @f0(i1 %p, i1 %a0, i32 %a1) {
  %v0 = select i1 %a0, i1 true, i1 %p, !prof !0
  %v1 = select i1 %v0, i32 %a1, i32 0, !prof !1
  %v2 = select i1 %p, i32 0, i32 %v1
  ret i32 %v2
}

!0 = !{!"branch_weights", i32 621, i32 1311}
!1 = !{!"branch_weights", i32 1242, i32 690}
