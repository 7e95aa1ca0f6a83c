target triple = "x86_64-unknown-linux-gnu"

define void @f(i32 %x) !prof !{!"function_entry_count", i64 100000} {
b0:
  %t0 = load volatile i32, ptr @in
  %t1 = icmp slt i32 %t0, 0
  %t2 = load volatile i32, ptr @in
  %t3 = load i32, ptr @out
  %t4 = select i1 %t1, i32 %x, i32 %t3, !prof !{!"branch_weights", i32 30, i32 0}
  %t5 = load volatile i32, ptr @in
  %t6 = icmp slt i32 %t5, 6
  br i1 %t6, label %b2, label %b1, !prof !{!"branch_weights", i32 82, i32 2}
b1:
  %v1 = phi i32 [ %t4, %b0 ]
  %t7 = load volatile i32, ptr @in
  %t8 = icmp slt i32 %t7, 1
  %t9 = load volatile i32, ptr @in
  %t10 = load i32, ptr @out
  %t11 = select i1 %t8, i32 %v1, i32 %t10, !prof !{!"branch_weights", i32 81, i32 25}
  %t12 = xor i32 %t11, 8
  store i32 1, ptr @out
  store i32 2, ptr @out
  %t13 = load volatile i32, ptr @in
  %t14 = icmp eq i32 %t13, 14
  br i1 %t14, label %b2, label %b2, !prof !{!"branch_weights", i32 82, i32 99}
b2:
  %v2 = phi i32 [ %t4, %b0 ], [ %t12, %b1 ], [ %t12, %b1 ]
  %t15 = load volatile i32, ptr @in
  %t16 = icmp ne i32 %t15, 0
  %t17 = load volatile i32, ptr @in
  %t18 = sitofp i32 %t17 to float
  %t19 = fdiv float %t18, 3.0
  %t20 = fptosi float %t19 to i32
  %t21 = select i1 %t16, i32 %t20, i32 %v2, !prof !{!"branch_weights", i32 8969, i32 54}
  %t22 = shl i32 %t21, 6
  %t23 = add i32 %t22, 3
  %t24 = shl i32 %t23, 10
  store volatile i32 %t24, ptr @out
  ret void
}


@in = external dso_local global [4 x i64]
@out = external dso_local global [4 x i64]

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ProfileSummary", !{!{!"ProfileFormat", !"InstrProf"},
  !{!"TotalCount", i64 1000000}, !{!"MaxCount", i64 100000},
  !{!"MaxInternalCount", i64 100000}, !{!"MaxFunctionCount", i64 100000},
  !{!"NumCounts", i64 10}, !{!"NumFunctions", i64 1},
  !{!"DetailedSummary", !{!{i32 990000, i64 20000, i32 1},
                          !{i32 999999, i64 2000, i32 2}}}}}
