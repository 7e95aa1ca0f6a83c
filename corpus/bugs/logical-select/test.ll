; The select goes by %flag, which holds in 900 of 1000 runs.
; RUN: opt -S -passes=simplifycfg %s | FileCheck %s

; CHECK: select i1 %flag, i1 %small, i1 false, !prof [[PROF:![0-9]+]]
; CHECK: [[PROF]] = !{!"branch_weights", i32 900, i32 100}

define void @f(i1 %flag, i32 %size) !prof !0 {
entry:
  br i1 %flag, label %test, label %no, !prof !1
test:
  %small = icmp ult i32 %size, 16
  br i1 %small, label %yes, label %no, !prof !2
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
!1 = !{!"branch_weights", i32 900, i32 100}
!2 = !{!"branch_weights", i32 300, i32 600}
