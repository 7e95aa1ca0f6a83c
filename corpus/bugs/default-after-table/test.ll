; Of the 30% that pass the table by, a third go to the far case.
; RUN: llc -stop-after=finalize-isel %s -o - | FileCheck %s
; RUN: llc -global-isel -stop-after=irtranslator %s -o - | FileCheck %s

; CHECK: successors: %bb.{{[0-9]+}}(0x2aaa{{.*}}), %bb.{{[0-9]+}}(0x5555{{.*}})

target triple = "x86_64-unknown-linux-gnu"

define void @f(i32 %x) {
entry:
  switch i32 %x, label %other [
    i32 0, label %a
    i32 1, label %b
    i32 2, label %c
    i32 3, label %d
    i32 5, label %e
    i32 900, label %far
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
far:
  call void @far()
  ret void
}

declare void @other()
declare void @a()
declare void @b()
declare void @c()
declare void @d()
declare void @e()
declare void @far()

!0 = !{!"branch_weights", i32 400, i32 100, i32 100, i32 100, i32 100, i32 100, i32 100}
