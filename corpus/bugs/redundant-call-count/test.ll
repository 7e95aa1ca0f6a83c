; The call and the select that stay run as they did before.
; RUN: opt -S -passes=gvn %s | FileCheck %s

; CHECK: call i32 @pure(i32 %x), !prof [[COUNT:![0-9]+]]
; CHECK: select i1 %c, i32 %a, i32 %b, !prof [[PROF:![0-9]+]]
; CHECK: [[COUNT]] = !{!"branch_weights", i32 1000}
; CHECK: [[PROF]] = !{!"branch_weights", i32 900, i32 100}

define i32 @f(i32 %x) !prof !0 {
  %first = call i32 @pure(i32 %x), !prof !1
  %second = call i32 @pure(i32 %x), !prof !1
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @g(i1 %c, i32 %a, i32 %b) !prof !0 {
  %first = select i1 %c, i32 %a, i32 %b, !prof !2
  %second = select i1 %c, i32 %a, i32 %b, !prof !2
  %sum = add i32 %first, %second
  ret i32 %sum
}

declare i32 @pure(i32) nounwind readnone willreturn

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1000}
!2 = !{!"branch_weights", i32 900, i32 100}
