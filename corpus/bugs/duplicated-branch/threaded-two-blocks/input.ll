define void @f(i1 %outer, i1 %inner) !prof !0 {
entry:
  br i1 %outer, label %prepare, label %middle, !prof !1
prepare:
  call void @onPrepare()
  br label %middle
middle:
  br i1 %inner, label %decide, label %skip, !prof !1
skip:
  call void @onSkip()
  ret void
decide:
  br i1 %outer, label %yes, label %no, !prof !2
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

declare void @onPrepare()
declare void @onSkip()
declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 500, i32 500}
!2 = !{!"branch_weights", i32 450, i32 50}
