target datalayout = "n8:16:32:64"

define i1 @f(i32 %kind) !prof !0 {
entry:
  %low = and i32 %kind, 3
  %index = freeze i32 %low
  switch i32 %index, label %done [
    i32 0, label %zero
    i32 1, label %one
    i32 3, label %last
  ], !prof !1
zero:
  br label %done
one:
  br label %done
last:
  br label %done
done:
  %value = phi i1 [ false, %entry ], [ true, %zero ], [ false, %one ], [ true, %last ]
  ret i1 %value
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 700, i32 100, i32 100, i32 100}
