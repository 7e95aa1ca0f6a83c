; Case 20 takes one run in six, and case 10 five in twelve.
; RUN: opt -S -passes=simplifycfg %s | FileCheck %s

; CHECK: !{!"branch_weights", i32 500000000, i32 -1794967296}
; CHECK: !{!"branch_weights", i32 1250000000, i32 1750000000}

define i32 @f(i32 %kind) !prof !0 {
entry:
  switch i32 %kind, label %done [
    i32 10, label %first
    i32 20, label %second
  ], !prof !1
first:
  br label %done
second:
  br label %done
done:
  %value = phi i32 [ 3, %entry ], [ 11, %first ], [ 5, %second ]
  ret i32 %value
}

!0 = !{!"function_entry_count", i64 6000000000}
!1 = !{!"branch_weights", i32 2500000000, i32 2500000000, i32 1000000000}
