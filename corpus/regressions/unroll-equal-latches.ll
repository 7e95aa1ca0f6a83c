; ModuleID = 'input.ll'
source_filename = "input.ll"

define i32 @f0(i32 %a, i32 %b, i32 %v0) !prof !0 {
entry:
  %v1 = and i32 %a, 3
  br label %bb1

bb1:                                              ; preds = %bb5, %entry
  %v3 = phi i32 [ 0, %entry ], [ %v8, %bb5 ]
  br label %bb3

bb3:                                              ; preds = %bb3, %bb1
  %v5 = phi i32 [ 0, %bb1 ], [ %v6, %bb3 ]
  call void @mark0()
  %v6 = add nuw nsw i32 %v5, 1
  %v7 = icmp ult i32 %v6, %v1
  br i1 %v7, label %bb3, label %bb4, !prof !1

bb4:
  %w5 = phi i32 [ 0, %bb3 ], [ %w6, %bb4 ]
  call void @mark0()
  %w6 = add nuw nsw i32 %w5, 1
  %w7 = icmp ult i32 %w6, %v1
  br i1 %w7, label %bb4, label %bb5, !prof !1

bb5:                                              ; preds = %bb3
  %v8 = add nuw nsw i32 %v3, 1
  %v9 = icmp ult i32 %v8, %v0
  br i1 %v9, label %bb1, label %bb6, !prof !2

bb6:                                              ; preds = %bb5
  ret i32 0
}

declare void @mark0()

!0 = !{!"function_entry_count", i64 1216}
!1 = !{!"branch_weights", i32 3960, i32 3480}
!2 = !{!"branch_weights", i32 3672, i32 1152}
