; The conditions differ in 350 of 1000 runs.
; RUN: opt -S -passes=simplifycfg %s | FileCheck %s

; CHECK: !{!"branch_weights", i32 7516192{{[0-9][0-9]}}, i32 13958643{{[0-9][0-9]}}}

define void @f(i1 %outer, i1 %inner) !prof !0 {
entry:
  br i1 %outer, label %often, label %seldom, !prof !1
often:
  br i1 %inner, label %no, label %yes, !prof !2
seldom:
  br i1 %inner, label %yes, label %no, !prof !3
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
!1 = !{!"branch_weights", i32 800, i32 200}
!2 = !{!"branch_weights", i32 600, i32 200}
!3 = !{!"branch_weights", i32 150, i32 50}
