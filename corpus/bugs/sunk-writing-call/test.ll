; A call that writes stays before the loop. One without effects is still sunk.
; RUN: opt -S -passes=loop-sink %s | FileCheck %s

; CHECK: entry:
; CHECK-NEXT: call i32 @remember(
; CHECK: rare:
; CHECK-NEXT: call i32 @pure(

define i32 @f(ptr %last, i8 %n) !prof !0 {
entry:
  %divisor = call i32 @remember(ptr %last)
  %dividend = call i32 @pure()
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %latch ]
  %wanted = icmp eq i8 %i, %n
  br i1 %wanted, label %rare, label %latch, !prof !1
rare:
  %part = udiv i32 %dividend, %divisor
  br label %latch
latch:
  %result = phi i32 [ %part, %rare ], [ 0, %loop ]
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 2
  br i1 %more, label %loop, label %done, !prof !2
done:
  ret i32 %result
}

define i32 @remember(ptr %last) nounwind willreturn memory(argmem: write) {
  store i32 1, ptr %last
  ret i32 5
}

declare i32 @pure() nounwind willreturn memory(none)

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 10, i32 1990}
!2 = !{!"branch_weights", i32 1000, i32 1000}
