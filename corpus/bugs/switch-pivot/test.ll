; The three cases below the pivot take 3% of the runs.
; RUN: llc -stop-after=finalize-isel %s -o - | FileCheck %s
; RUN: llc -global-isel -stop-after=irtranslator %s -o - | FileCheck %s

; CHECK: successors: %bb.{{[0-9]+}}(0x03d7{{.*}}), %bb.{{[0-9]+}}(0x7c28{{.*}})

target triple = "x86_64-unknown-linux-gnu"

define void @f(i32 %x) {
entry:
  switch i32 %x, label %other [
    i32 100, label %a
    i32 200, label %b
    i32 300, label %c
    i32 400, label %d
    i32 500, label %e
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
d:
  call void @d()
  ret void
e:
  call void @e()
  ret void
}

declare void @other()
declare void @a()
declare void @b()
declare void @c()
declare void @d()
declare void @e()

!0 = !{!"branch_weights", i32 0, i32 10, i32 10, i32 10, i32 600, i32 370}
