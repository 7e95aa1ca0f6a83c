; The two cases below the pivot take 60% of the runs.
; RUN: llc -stop-after=finalize-isel -disable-cgp %s -o - | FileCheck %s
; RUN: llc -global-isel -stop-after=irtranslator -disable-cgp %s -o - | FileCheck %s

; CHECK: successors: %bb.{{[0-9]+}}(0x4ccc{{.*}}), %bb.{{[0-9]+}}(0x3333{{.*}})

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

!0 = !{!"branch_weights", i32 0, i32 300, i32 300, i32 200, i32 200}
