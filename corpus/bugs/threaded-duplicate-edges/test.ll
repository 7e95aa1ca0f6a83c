; Half of the 800 runs that are not threaded go each way.
; RUN: opt -S -passes=jump-threading %s | FileCheck %s

; CHECK: !{!"branch_weights", i32 107374{{[0-9]+}}, i32 107374{{[0-9]+}}}

define void @f(i32 %kind) !prof !0 {
entry:
  switch i32 %kind, label %prepare [
    i32 0, label %decide
    i32 1, label %decide
  ], !prof !1
prepare:
  call void @onPrepare()
  br label %decide
decide:
  %isThree = icmp eq i32 %kind, 3
  br i1 %isThree, label %yes, label %no, !prof !2
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

declare void @onPrepare()
declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 800, i32 100, i32 100}
!2 = !{!"branch_weights", i32 400, i32 600}
