; The body runs 10 times for each entry: 1.52 in the prologue, and 4 * 2.12 in
; the unrolled loop.
; RUN: opt -passes='loop-unroll,print<block-freq>' -unroll-runtime \
; RUN:   -unroll-count=4 -unroll-runtime-epilog=false -disable-output %s 2>&1 \
; RUN:   | FileCheck %s

; CHECK: - loop.prol: float = 1.52
; CHECK: - loop: float = 2.11

define void @f(i32 %size) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @work()
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %size
  br i1 %more, label %loop, label %done, !prof !0
done:
  ret void
}

declare void @work()

!0 = !{!"branch_weights", i32 9, i32 1}
