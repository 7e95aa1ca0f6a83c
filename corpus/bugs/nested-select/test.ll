; The weights go with %outer, and those of the joint condition are unknown.
; RUN: opt -S -passes=instcombine %s | FileCheck %s

; CHECK: select i1 %outer, i1 %inner, i1 false, !prof [[OUTER:![0-9]+]]
; CHECK: select i1 %{{.*}}, i32 %a, i32 %b, !prof [[JOINT:![0-9]+]]
; CHECK: select i1 %outer, i1 true, i1 %inner, !prof [[OUTER]]
; CHECK: select i1 %{{.*}}, i32 %a, i32 %b, !prof [[JOINT]]
; CHECK: [[OUTER]] = !{!"branch_weights", i32 800, i32 200}
; CHECK: [[JOINT]] = !{!"unknown", !"instcombine"}

define i32 @both(i1 %outer, i1 %inner, i32 %a, i32 %b) !prof !0 {
  %first = select i1 %inner, i32 %a, i32 %b, !prof !1
  %second = select i1 %outer, i32 %first, i32 %b, !prof !2
  ret i32 %second
}

define i32 @either(i1 %outer, i1 %inner, i32 %a, i32 %b) !prof !0 {
  %first = select i1 %inner, i32 %a, i32 %b, !prof !1
  %second = select i1 %outer, i32 %a, i32 %first, !prof !2
  ret i32 %second
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 100, i32 900}
!2 = !{!"branch_weights", i32 800, i32 200}
