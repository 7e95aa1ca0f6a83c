; Each select ends up testing only %a, which holds in 400 of 1000 runs.
; RUN: opt -S -passes=instcombine %s | FileCheck %s

; CHECK: @logical(
; CHECK: select i1 %a, {{.*}}, !prof [[A:![0-9]+]]
; CHECK: @bitwise(
; CHECK: select i1 %a, {{.*}}, !prof [[UNKNOWN:![0-9]+]]
; CHECK: @repeated_and(
; CHECK: select i1 %a, {{.*}}, !prof [[A]]
; CHECK: @repeated_or(
; CHECK: select i1 %a, {{.*}}, !prof [[A]]
; CHECK: @implied_and(
; CHECK: select i1 %a, {{.*}}, !prof [[A]]
; CHECK: @implied_or(
; CHECK: select i1 %a, {{.*}}, !prof [[A]]
; CHECK: [[A]] = !{!"branch_weights", i32 400, i32 600}
; CHECK: [[UNKNOWN]] = !{!"unknown", !"instcombine"}

define i32 @logical(i1 %a, i32 %x) !prof !0 {
  %b = icmp ne i32 %x, 0
  %c = select i1 %a, i1 %b, i1 false, !prof !1
  %r = select i1 %c, i32 %x, i32 0, !prof !2
  ret i32 %r
}

define i32 @bitwise(i1 %a, i32 %x) !prof !0 {
  %b = icmp eq i32 %x, 0
  %c = or i1 %a, %b
  %r = select i1 %c, i32 0, i32 %x, !prof !3
  ret i32 %r
}

define i1 @repeated_and(i1 %a, i1 %b) !prof !0 {
  %c = select i1 %a, i1 %b, i1 false, !prof !1
  %r = select i1 %c, i1 %b, i1 false, !prof !2
  ret i1 %r
}

define i1 @repeated_or(i1 %a, i1 %b) !prof !0 {
  %c = select i1 %a, i1 true, i1 %b, !prof !1
  %r = select i1 %c, i1 true, i1 %b, !prof !3
  ret i1 %r
}

define i1 @implied_and(i1 %a, i32 %x) !prof !0 {
  %b = icmp eq i32 %x, 1
  %d = icmp eq i32 %x, 2
  %c = select i1 %a, i1 true, i1 %b, !prof !1
  %r = select i1 %c, i1 %d, i1 false, !prof !3
  ret i1 %r
}

define i1 @implied_or(i1 %a, i32 %x) !prof !0 {
  %b = icmp ne i32 %x, 1
  %d = icmp ne i32 %x, 2
  %c = select i1 %a, i1 %b, i1 false, !prof !1
  %r = select i1 %c, i1 true, i1 %d, !prof !2
  ret i1 %r
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 400, i32 600}
!2 = !{!"branch_weights", i32 10, i32 990}
!3 = !{!"branch_weights", i32 990, i32 10}
