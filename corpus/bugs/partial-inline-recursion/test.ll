; Only the 1000 calls from outside still enter the function.
; RUN: opt -S -passes=partial-inliner -skip-partial-inlining-cost-analysis %s | FileCheck %s

; CHECK: define void @walk({{.*}} !prof [[PROF:![0-9]+]]
; CHECK: [[PROF]] = !{!"function_entry_count", i64 1000}

define void @walk(i32 %depth) !prof !0 {
entry:
  %low = and i32 %depth, 7
  %more = icmp ne i32 %low, 0
  br i1 %more, label %deeper, label %done, !prof !1
deeper:
  call void @visit()
  %less = sub i32 %low, 1
  call void @walk(i32 %less)
  br label %done
done:
  ret void
}

declare void @visit()

!0 = !{!"function_entry_count", i64 5000}
!1 = !{!"branch_weights", i32 4000, i32 1000}
