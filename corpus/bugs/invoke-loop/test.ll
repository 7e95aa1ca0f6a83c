; Probes are inserted in loops that are only left by unwinding.

; RUN: opt -S -passes=pseudo-probe %s | FileCheck %s

; CHECK-LABEL: define void @self(
; CHECK-NEXT:    call void @llvm.pseudoprobe(i64 [[SELF:-?[0-9]+]], i64 1,
define void @self() personality ptr @personality {
  br label %loop

loop:
  invoke void @work() to label %loop unwind label %catch

catch:
  %e = landingpad { ptr, i32 } cleanup
  ret void
}

; CHECK-LABEL: define void @through_branch(
; CHECK-NEXT:    call void @llvm.pseudoprobe(i64 [[BRANCH:-?[0-9]+]], i64 1,
define void @through_branch() personality ptr @personality {
  invoke void @work() to label %loop unwind label %catch

loop:
  invoke void @work() to label %latch unwind label %catch

latch:
  br label %loop

catch:
  %e = landingpad { ptr, i32 } cleanup
  ret void
}

declare void @work()
declare i32 @personality(...)

; The checksums count one call and two, and no edge between probed blocks.
; CHECK: !{i64 [[SELF]], i64 281479271677951, !"self"}
; CHECK: !{i64 [[BRANCH]], i64 562954248388607, !"through_branch"}
