; Both callees lose the 1000 calls that are inlined.
; RUN: opt -S -passes=partial-inliner -skip-partial-inlining-cost-analysis %s | FileCheck %s

; CHECK: define void @earlier({{.*}} !prof [[PROF:![0-9]+]]
; CHECK: define void @guarded({{.*}} !prof [[PROF]]
; CHECK: [[PROF]] = !{!"function_entry_count", i64 4000}

define void @f(i1 %skip, i1 %other) !prof !0 {
  call void @guarded(i1 %skip)
  call void @earlier(i1 %other)
  ret void
}

define void @earlier(i1 %skip) !prof !1 {
entry:
  br i1 %skip, label %done, label %work, !prof !2
work:
  call void @onEarlier()
  br label %done
done:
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

declare void @onEarlier()
declare void @onWork()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"function_entry_count", i64 5000}
!2 = !{!"branch_weights", i32 4000, i32 1000}
