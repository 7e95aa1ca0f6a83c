target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr noalias %pairs) !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x.at = getelementptr inbounds { i64, i64 }, ptr %pairs, i64 %i, i32 0
  %y.at = getelementptr inbounds { i64, i64 }, ptr %pairs, i64 %i, i32 1
  %x = load i64, ptr %x.at, align 8
  %y = load i64, ptr %y.at, align 8
  %x.new = add i64 %x, 7
  %y.new = add i64 %y, 7
  store i64 %x.new, ptr %x.at, align 8
  store i64 %y.new, ptr %y.at, align 8
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 64
  br i1 %more, label %loop, label %done, !prof !1
done:
  ret void
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 63000, i32 1000}
