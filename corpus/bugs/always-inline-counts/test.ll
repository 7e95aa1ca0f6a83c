; The calls that are inlined take their counts with them.
; RUN: opt -S -passes=always-inline %s | FileCheck %s

; CHECK: define void @f(
; CHECK: call void %p(), !prof [[COPY:![0-9]+]]
; CHECK: call void %p(), !prof [[COPY]]
; CHECK: define void @helper({{.*}} !prof [[ENTRIES:![0-9]+]]
; CHECK: call void %p(), !prof [[REST:![0-9]+]]
; CHECK-DAG: [[COPY]] = !{!"VP", i32 0, i64 500, i64 123, i64 500}
; CHECK-DAG: [[ENTRIES]] = !{!"function_entry_count", i64 200}
; CHECK-DAG: [[REST]] = !{!"VP", i32 0, i64 100, i64 123, i64 100}

define void @f(ptr %p, i1 %first, i1 %second) !prof !0 {
  call void @helper(ptr %p, i1 %first)
  call void @helper(ptr %p, i1 %second)
  ret void
}

define void @helper(ptr %p, i1 %wanted) alwaysinline !prof !1 {
entry:
  br i1 %wanted, label %work, label %done, !prof !5
work:
  call void %p(), !prof !6
  br label %done
done:
  ret void
}

!llvm.module.flags = !{!2}
!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"function_entry_count", i64 2200}
!2 = !{i32 1, !"ProfileSummary", !3}
!3 = !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10000}, !{!"MaxInternalCount", i64 10000}, !{!"MaxFunctionCount", i64 10000}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !4}
!4 = !{!"DetailedSummary", !{!{i32 990000, i64 10, i32 1}, !{i32 999999, i64 1, i32 2}}}
!5 = !{!"branch_weights", i32 1100, i32 1100}
!6 = !{!"VP", i32 0, i64 1100, i64 123, i64 1100}
