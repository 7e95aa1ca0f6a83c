; ModuleID = 'input.ll'
source_filename = "input.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@in = global [256 x i32] zeroinitializer
@out = global [512 x i32] zeroinitializer

define i32 @f0(i32 %a, i32 %b, i32 %n, i32 %w, i1 %p, i1 %q, i1 %r) !prof !0 {
entry:
  %t0 = and i32 %n, 15
  %t3 = and i32 %b, 7
  %t1 = icmp slt i32 %t0, 5
  %t4 = icmp eq i32 %t3, 5
  %t8 = icmp eq i32 %t0, 6
  br i1 %t8, label %then7, label %return, !prof !1

then7:                                            ; preds = %entry
  %t11 = icmp sgt i32 %t3, 6
  br i1 %t11, label %then10, label %return

then10:                                           ; preds = %then7
  call void @mark0()
  %t12 = call i32 @f2(i32 6, i32 6, i32 %t3, i32 6, i1 %p, i1 %q, i1 false)
  br label %loop17

loop17:                                           ; preds = %end24, %then10
  %v14.0 = phi i32 [ 0, %then10 ], [ 1, %end24 ]
  %v15.0 = phi i32 [ 0, %then10 ], [ %t30, %end24 ]
  %t23 = icmp ult i32 %v15.0, 1
  br i1 %t23, label %body20, label %return

body20:                                           ; preds = %loop17
  switch i32 %v14.0, label %return [
    i32 0, label %end24
    i32 1, label %state26
  ]

state26:                                          ; preds = %body20
  br label %end24

end24:                                            ; preds = %body20, %state26
  %t30 = add nuw nsw i32 %v15.0, 1
  br label %loop17

return:                                           ; preds = %entry, %loop17, %body20, %then7
  %v13.0 = phi i32 [ 0, %entry ], [ 0, %then7 ], [ %t12, %body20 ], [ %t12, %loop17 ]
  ret i32 %v13.0
}

define internal i32 @f1(i32 %a, i32 %b, i32 %n, i32 %w, i1 %p, i1 %q, i1 %r) !prof !2 {
return:
  %t2 = and i32 %a, 3
  %t0 = call i32 @f2(i32 %a, i32 %b, i32 %n, i32 %w, i1 %p, i1 %q, i1 %r)
  call void @mark1()
  %t3 = call i32 @f2(i32 %t2, i32 %b, i32 %n, i32 %w, i1 %p, i1 %q, i1 %r)
  %t4 = call i32 @f2(i32 2, i32 %b, i32 %n, i32 %w, i1 %p, i1 %q, i1 %r)
  ret i32 %t4
}

define internal i32 @f2(i32 %a, i32 %b, i32 %n, i32 %w, i1 %p, i1 %q, i1 %r) !prof !3 {
entry:
  %t0 = and i32 %n, 15
  %t5 = and i32 %b, 7
  %t50 = and i32 %a, 3
  %t1 = icmp eq i32 %t0, 2
  %t8 = add nuw nsw i32 %t5, 23
  br label %loop11

loop11:                                           ; preds = %end17, %entry
  %v9.0 = phi i32 [ 0, %entry ], [ %t24, %end17 ]
  %t15 = getelementptr inbounds i32, ptr @in, i32 %v9.0
  %t16 = load i32, ptr %t15, align 4
  %t20 = icmp ule i32 %v9.0, %t0
  br i1 %t20, label %then18, label %end17

then18:                                           ; preds = %loop11
  %t21 = add i32 %t16, 1
  %t22 = getelementptr inbounds i32, ptr @out, i32 %v9.0
  store i32 %t21, ptr %t22, align 4
  br label %end17

end17:                                            ; preds = %then18, %loop11
  %t24 = add nuw nsw i32 %v9.0, 1
  %t27 = icmp slt i32 %t24, %t8
  br i1 %t27, label %loop11, label %exit13

exit13:                                           ; preds = %end17
  %t31 = icmp eq i32 %w, 0
  br i1 %t31, label %end28, label %else30

else30:                                           ; preds = %exit13
  br label %end28

end28:                                            ; preds = %exit13, %else30
  %v32.0 = phi i32 [ 4, %else30 ], [ 2, %exit13 ]
  br label %loop41

loop41:                                           ; preds = %end44, %end28
  %v39.0 = phi i32 [ 0, %end28 ], [ %t62, %end44 ]
  %v38.0 = phi i32 [ 0, %end28 ], [ %v38.1, %end44 ]
  switch i32 %v38.0, label %return [
    i32 0, label %state45
    i32 1, label %state46
    i32 2, label %state47
    i32 3, label %state48
  ]

state45:                                          ; preds = %loop41
  %t51 = icmp ule i32 %t50, 2
  %t52 = select i1 %t51, i32 1, i32 0
  br label %end44

state46:                                          ; preds = %loop41
  %t54 = and i32 %v39.0, 2
  %t55 = icmp eq i32 %t54, 0
  %t56 = select i1 %t55, i32 2, i32 3
  br label %end44

state47:                                          ; preds = %loop41
  call void @mark2()
  br label %end44

state48:                                          ; preds = %loop41
  br label %end44

end44:                                            ; preds = %state48, %state47, %state46, %state45
  %v38.1 = phi i32 [ %t52, %state45 ], [ %t56, %state46 ], [ 0, %state47 ], [ 2, %state48 ]
  %t62 = add nuw nsw i32 %v39.0, 1
  %t65 = icmp uge i32 %t62, %t5
  br i1 %t65, label %return, label %loop41

return:                                           ; preds = %loop41, %end44
  ret i32 %v32.0
}

declare void @mark0()

declare void @mark1()

declare void @mark2()
!0 = !{!"function_entry_count", i64 33034338304}
!1 = !{!"branch_weights", i32 0, i32 -165675008}
!2 = !{!"function_entry_count", i64 0}
!3 = !{!"function_entry_count", i64 0}
!4 = !{i32 1, !"ProfileSummary", !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 33034338304}, !{!"MaxCount", i64 33034338304}, !{!"MaxInternalCount", i64 33034338304}, !{!"MaxFunctionCount", i64 33034338304}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !{!"DetailedSummary", !{!{i32 990000, i64 33034340, i32 1}, !{i32 999999, i64 8258585, i32 2}}}}}
!llvm.module.flags = !{!4}
