; Of the 12 iterations, the first loop runs 3 and the second 9.
; RUN: opt -passes='loop(loop-bound-split),print<block-freq>' -disable-output \
; RUN:   %s 2>&1 | FileCheck %s

; CHECK: - first: float = 3.0,
; CHECK: - second.split: float = 9.0,

define void @f() !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  %more = icmp ne i32 %i, 12
  br i1 %more, label %body, label %done, !prof !1
body:
  %early = icmp ult i32 %i, 3
  br i1 %early, label %first, label %second, !prof !2
first:
  call void @onEarly()
  br label %join
second:
  call void @onLate()
  br label %join
join:
  %next = add nuw nsw i32 %i, 1
  br label %loop
done:
  ret void
}

declare void @onEarly()
declare void @onLate()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 12000, i32 1000}
!2 = !{!"branch_weights", i32 3000, i32 9000}
