; Each store runs one time in ten, so the merged one runs 19 times in 100.
; RUN: opt -S -passes=simplifycfg %s | FileCheck %s

; CHECK: !{!"branch_weights", i32 950000000, i32 -244967296}

define void @f(ptr %slot, i1 %first, i1 %second) !prof !0 {
entry:
  br i1 %first, label %one, label %next, !prof !1
one:
  store i32 1, ptr %slot
  br label %next
next:
  br i1 %second, label %two, label %done, !prof !1
two:
  store i32 2, ptr %slot
  br label %done
done:
  ret void
}

!0 = !{!"function_entry_count", i64 100000}
!1 = !{!"branch_weights", i32 10000, i32 90000}
