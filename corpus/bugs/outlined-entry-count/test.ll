; A fifth of the 1000 inlined calls reach the outlined part.
; RUN: opt -S -passes=partial-inliner -skip-partial-inlining-cost-analysis %s | FileCheck %s

; CHECK: define internal void @guarded.1.work() !prof [[PROF:![0-9]+]]
; CHECK: [[PROF]] = !{!"function_entry_count", i64 200}

define void @f(i1 %skip) !prof !0 {
  call void @guarded(i1 %skip)
  ret void
}

define void @guarded(i1 %skip) !prof !1 {
entry:
  br i1 %skip, label %done, label %work, !prof !2
work:
  call void @onWork()
  br label %done
done:
  ret void
}

declare void @onWork()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"function_entry_count", i64 5000}
!2 = !{!"branch_weights", i32 4000, i32 1000}
