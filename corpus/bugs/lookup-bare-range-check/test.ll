; The two checks are merged, and the default keeps its 40 of 1000 runs.
; RUN: opt -S -passes='simplifycfg<switch-to-lookup>' %s | FileCheck %s

; CHECK: br i1 %or.cond, {{.*}} !prof [[PROF:![0-9]+]]
; CHECK: [[PROF]] = !{!"branch_weights", i32 3763200, i32 156800}

target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i32 %kind) !prof !0 {
entry:
  switch i32 %kind, label %other [
    i32 0, label %listed
    i32 2, label %listed
    i32 3, label %listed
    i32 5, label %listed
  ], !prof !1
listed:
  br label %done
other:
  call void @onOther()
  br label %done
done:
  %value = phi i32 [ 0, %other ], [ 1, %listed ]
  ret i32 %value
}

declare void @onOther()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 40, i32 360, i32 100, i32 300, i32 200}
