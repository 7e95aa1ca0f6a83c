; A call to which an inlined intrinsic folds is not a clone of that intrinsic.
; RUN: opt -S -passes='require<profile-summary>,cgscc(inline)' %s | FileCheck %s

; CHECK-LABEL: define i32 @f(
; CHECK: call i32 @measure(), !prof [[COUNT:![0-9]+]]
; CHECK: call i32 %p(), !prof [[TARGETS:![0-9]+]]
; CHECK: call void @llvm.memset{{.*}}, !prof [[SIZES:![0-9]+]]
; CHECK-DAG: [[COUNT]] = !{!"branch_weights", i32 1000}
; CHECK-DAG: [[TARGETS]] = !{!"VP", i32 0, i64 1000, i64 123, i64 1000}
; CHECK-DAG: [[SIZES]] = !{!"VP", i32 1, i64 1000, i64 8, i64 1000}

define i32 @f(ptr %p, ptr %to) !prof !0 {
  %size = call i32 @measure(), !prof !2
  %sum = call i32 @helper(i32 %size, i32 0, ptr %p, ptr %to), !prof !2
  ret i32 %sum
}

define i32 @helper(i32 %x, i32 %least, ptr %p, ptr %to) !prof !1 {
  %y = call i32 %p(), !prof !3
  %first = call i32 @llvm.umax.i32(i32 %x, i32 %least)
  %second = call i32 @llvm.umax.i32(i32 %y, i32 %least)
  %sum = add i32 %first, %second
  call void @llvm.memset.p0.i32(ptr %to, i8 0, i32 %sum, i1 false), !prof !4
  ret i32 %sum
}

declare i32 @measure()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"function_entry_count", i64 10000}
!2 = !{!"branch_weights", i32 1000}
!3 = !{!"VP", i32 0, i64 10000, i64 123, i64 10000}
!4 = !{!"VP", i32 1, i64 10000, i64 8, i64 10000}

!llvm.module.flags = !{!90}
!90 = !{i32 1, !"ProfileSummary", !91}
!91 = !{!{!"ProfileFormat", !"SampleProfile"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10000}, !{!"MaxInternalCount", i64 10000}, !{!"MaxFunctionCount", i64 10000}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !92}
!92 = !{!"DetailedSummary", !{!{i32 990000, i64 100, i32 1}, !{i32 999999, i64 10, i32 2}}}
