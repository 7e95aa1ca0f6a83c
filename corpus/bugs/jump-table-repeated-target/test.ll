; The three entries for @usual share its 400 calls.
; RUN: opt -S -passes=jump-table-to-switch %s | FileCheck %s

; CHECK: ], !prof [[PROF:![0-9]+]]
; CHECK: [[PROF]] = !{!"branch_weights", i32 0, i32 134, i32 133, i32 133, i32 600}

@table = constant [4 x ptr] [ptr @usual, ptr @usual, ptr @usual, ptr @special]

define void @f(i2 %index) !prof !0 {
entry:
  %wide = zext i2 %index to i64
  %slot = getelementptr inbounds [4 x ptr], ptr @table, i64 0, i64 %wide
  %target = load ptr, ptr %slot
  call void %target(), !prof !1
  ret void
}

define void @usual() !prof !2 !guid !4 {
  call void @onUsual()
  ret void
}

define void @special() !prof !3 !guid !5 {
  call void @onSpecial()
  ret void
}

declare void @onUsual()
declare void @onSpecial()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"VP", i32 0, i64 1000, i64 -1782602440448616949, i64 600, i64 2997462168250729230, i64 400}
!2 = !{!"function_entry_count", i64 400}
!3 = !{!"function_entry_count", i64 600}
!4 = !{i64 2997462168250729230}
!5 = !{i64 -1782602440448616949}
