; The operands are equal in one run of six.
; RUN: opt -S -passes=simplifycfg %s | FileCheck %s

; CHECK: icmp eq
; CHECK: !{!"branch_weights", i32 500000000, i32 -1794967296}

define void @f(i4 %a, i4 %b) !prof !0 {
entry:
  %order = call i8 @llvm.ucmp.i8.i4(i4 %a, i4 %b)
  switch i8 %order, label %yes [
    i8 -1, label %no
    i8 1, label %no
  ], !prof !1
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 6000000000}
!1 = !{!"branch_weights", i32 1000000000, i32 2500000000, i32 2500000000}
