target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i32 %kind) !prof !0 {
entry:
  %low = and i32 %kind, 7
  switch i32 %low, label %done [
    i32 0, label %zero
    i32 1, label %one
    i32 2, label %two
    i32 7, label %last
  ], !prof !1
zero:
  br label %done
one:
  br label %done
two:
  br label %done
last:
  br label %done
done:
  %value = phi i32 [ 3, %entry ], [ 11, %zero ], [ 5, %one ], [ 29, %two ], [ 17, %last ]
  ret i32 %value
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 600, i32 100, i32 100, i32 100, i32 100}
