target triple = "x86_64-unknown-linux-gnu"

define i1 @f(ptr dereferenceable(32) %a, ptr dereferenceable(32) %b) !prof !0 {
field0:
  %a0 = load i8, ptr %a
  %b0 = load i8, ptr %b
  %same0 = icmp eq i8 %a0, %b0
  br i1 %same0, label %field1, label %done, !prof !1
field1:
  %pa1 = getelementptr i8, ptr %a, i64 1
  %pb1 = getelementptr i8, ptr %b, i64 1
  %a1 = load i8, ptr %pa1
  %b1 = load i8, ptr %pb1
  %same1 = icmp eq i8 %a1, %b1
  br i1 %same1, label %field2, label %done, !prof !2
field2:
  %pa2 = getelementptr i8, ptr %a, i64 2
  %pb2 = getelementptr i8, ptr %b, i64 2
  %a2 = load i8, ptr %pa2
  %b2 = load i8, ptr %pb2
  %same2 = icmp eq i8 %a2, %b2
  br i1 %same2, label %field3, label %done, !prof !3
field3:
  %pa3 = getelementptr i8, ptr %a, i64 3
  %pb3 = getelementptr i8, ptr %b, i64 3
  %a3 = load i8, ptr %pa3
  %b3 = load i8, ptr %pb3
  %same3 = icmp eq i8 %a3, %b3
  br i1 %same3, label %field4, label %done, !prof !4
field4:
  %pa4 = getelementptr i8, ptr %a, i64 8
  %pb4 = getelementptr i8, ptr %b, i64 8
  %a4 = load i8, ptr %pa4
  %b4 = load i8, ptr %pb4
  %same4 = icmp eq i8 %a4, %b4
  br label %done
done:
  %equal = phi i1 [ false, %field0 ], [ false, %field1 ], [ false, %field2 ], [ false, %field3 ], [ %same4, %field4 ]
  ret i1 %equal
}

!0 = !{!"function_entry_count", i64 1000000}
!1 = !{!"branch_weights", i32 990000, i32 10000}
!2 = !{!"branch_weights", i32 980000, i32 10000}
!3 = !{!"branch_weights", i32 970000, i32 10000}
!4 = !{!"branch_weights", i32 960000, i32 10000}
