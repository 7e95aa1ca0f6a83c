; A function with counts is not inferred to be cold.
; RUN: opt -S -passes=function-attrs %s | FileCheck %s

; CHECK: define void @often() !prof
define void @often() !prof !0 {
  call void @rare()
  ret void
}

; CHECK: define void @busyLoop() !prof
define void @busyLoop() !prof !1 {
entry:
  call void @rare()
  br label %loop
loop:
  %more = call i1 @work()
  br i1 %more, label %loop, label %done, !prof !2
done:
  ret void
}

; CHECK: Function Attrs: cold
; CHECK-NEXT: define void @notSampled()
define void @notSampled() !prof !3 {
  call void @rare()
  ret void
}

declare void @rare() cold
declare i1 @work()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"function_entry_count", i64 1}
!2 = !{!"branch_weights", i32 9999, i32 1}
!3 = !{!"function_entry_count", i64 -1}
