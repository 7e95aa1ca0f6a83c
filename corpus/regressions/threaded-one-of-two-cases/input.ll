define i32 @f0(i1 %a0, i32 %a1, i32 %a2) {
entry:
  br i1 %a0, label %bb2, label %bb0, !prof !0

bb0:
  switch i32 %a2, label %bb1 [
    i32 0, label %bb1
  ], !prof !1

bb1:
  br label %bb2

bb2:
  %v0 = phi i32 [ zeroinitializer, %entry ], [ %a1, %bb1 ]
  switch i32 %v0, label %bb3 [
    i32 0, label %bb3
  ], !prof !2

bb3:
  ret i32 0
}

!0 = !{!"branch_weights", i32 828, i32 920}
!1 = !{!"branch_weights", i32 920, i32 0}
!2 = !{!"branch_weights", i32 736, i32 1012}
