; Counts are added up. Weights that disagree say nothing of the whole.
; RUN: opt -S -passes='simplifycfg<sink-common-insts>' %s | FileCheck %s

; CHECK-LABEL: @counts(
; CHECK: unwind label %pad, !prof [[COUNT:![0-9]+]]
; CHECK-LABEL: @weights(
; CHECK: unwind label %pad, !prof [[PROF:![0-9]+]]
; CHECK: [[COUNT]] = !{!"branch_weights", i32 1000}
; CHECK: [[PROF]] = !{!"unknown", !"simplifycfg"}

define void @counts(i1 %rare) personality ptr @personality !prof !0 {
entry:
  br i1 %rare, label %seldom, label %often, !prof !1
seldom:
  call void @onSeldom()
  invoke void @work(i32 1) to label %done unwind label %pad, !prof !4
often:
  invoke void @work(i32 2) to label %done unwind label %pad, !prof !5
done:
  call void @onDone()
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup
  call void @onThrow()
  resume { ptr, i32 } %caught
}

define void @weights(i1 %rare) personality ptr @personality !prof !0 {
entry:
  br i1 %rare, label %seldom, label %often, !prof !1
seldom:
  call void @onSeldom()
  invoke void @work(i32 1) to label %done unwind label %pad, !prof !2
often:
  invoke void @work(i32 2) to label %done unwind label %pad, !prof !3
done:
  call void @onDone()
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup
  call void @onThrow()
  resume { ptr, i32 } %caught
}

declare i32 @personality(...)
declare void @work(i32)
declare void @onSeldom()
declare void @onDone()
declare void @onThrow()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 100, i32 900}
!2 = !{!"branch_weights", i32 50, i32 50}
!3 = !{!"branch_weights", i32 900, i32 0}
!4 = !{!"branch_weights", i32 100}
!5 = !{!"branch_weights", i32 900}
