; Neither branch to the rare block has even odds.
; RUN: llc -aarch64-bcc-offset-bits=4 -stop-after=branch-relaxation %s -o - | FileCheck %s

; CHECK: name: f
; CHECK-NOT: 0x40000000

target triple = "aarch64-unknown-linux-gnu"

define void @f(double %x) {
entry:
  %differs = fcmp one double %x, 4.0
  br i1 %differs, label %rare, label %usual, !prof !0
usual:
  call void @usual()
  call void @usual()
  call void @usual()
  call void @usual()
  call void @usual()
  call void @usual()
  call void @usual()
  call void @usual()
  ret void
rare:
  call void @rare()
  ret void
}

declare void @usual()
declare void @rare()

!0 = !{!"branch_weights", i32 2, i32 998}
