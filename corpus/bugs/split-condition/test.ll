; 20% and then 25% of the rest make 40%.
; RUN: llc -fast-isel -stop-after=codegenprepare %s -o - | FileCheck %s

; CHECK: !{!"branch_weights", i32 400, i32 1600}
; CHECK: !{!"branch_weights", i32 400, i32 1200}

target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 %x, i8 %y) {
entry:
  %p = icmp eq i8 %x, 3
  %q = icmp eq i8 %y, 7
  %either = or i1 %p, %q
  br i1 %either, label %yes, label %no, !prof !0
yes:
  call void @yes()
  ret void
no:
  call void @no()
  ret void
}

declare void @yes()
declare void @no()

!0 = !{!"branch_weights", i32 400, i32 600}
