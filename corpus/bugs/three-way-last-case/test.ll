; The last two cases together take nine runs in ten.
; RUN: opt -S -passes=simplifycfg %s | FileCheck %s

; CHECK: icmp ult
; CHECK: !{!"branch_weights", i32 100, i32 900}

define void @f(i4 %a, i4 %b) !prof !0 {
entry:
  %order = call i8 @llvm.ucmp.i8.i4(i4 %a, i4 %b)
  switch i8 %order, label %never [
    i8 -1, label %yes
    i8 0, label %no
    i8 1, label %no
  ], !prof !1
never:
  unreachable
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
!1 = !{!"branch_weights", i32 0, i32 100, i32 10, i32 890}
