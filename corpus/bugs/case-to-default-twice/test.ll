; The two cases below the pivot and half of the default take 65% of the runs.
; RUN: llc -stop-after=finalize-isel %s -o - | FileCheck %s
; RUN: llc -global-isel -stop-after=irtranslator %s -o - | FileCheck %s

; CHECK: successors: %bb.{{[0-9]+}}(0x5333{{.*}}), %bb.{{[0-9]+}}(0x2ccc{{.*}})

target triple = "x86_64-unknown-linux-gnu"

define void @f(i32 %x) {
entry:
  switch i32 %x, label %other [
    i32 100, label %a
    i32 200, label %other
    i32 300, label %b
    i32 400, label %c
  ], !prof !0
other:
  call void @other()
  ret void
a:
  call void @a()
  ret void
b:
  call void @b()
  ret void
c:
  call void @c()
  ret void
}

declare void @other()
declare void @a()
declare void @b()
declare void @c()

!0 = !{!"branch_weights", i32 100, i32 300, i32 300, i32 200, i32 100}
