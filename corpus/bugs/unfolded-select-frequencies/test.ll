; %given holds in 80 of the 800 runs that test it.
; RUN: opt -S -passes=jump-threading %s | FileCheck %s

; CHECK: !{!"branch_weights", i32 21474{{[0-9]+}}, i32 19327{{[0-9]+}}}

define i32 @f(i1 %flag, i1 %given, i32 %kind) !prof !0 {
entry:
  %isZero = icmp eq i32 %kind, 0
  br i1 %isZero, label %prepare, label %middle, !prof !1
prepare:
  call void @onPrepare()
  br label %middle
middle:
  %again = icmp eq i32 %kind, 0
  %either = or i1 %flag, %again
  br i1 %either, label %maybe, label %choose, !prof !2
maybe:
  br label %choose
choose:
  %wanted = phi i1 [ %given, %maybe ], [ false, %middle ]
  %result = select i1 %wanted, i32 3, i32 7, !prof !3
  ret i32 %result
}

declare void @onPrepare()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 500, i32 500}
!2 = !{!"branch_weights", i32 800, i32 200}
!3 = !{!"branch_weights", i32 80, i32 920}
