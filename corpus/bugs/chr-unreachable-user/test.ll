; A use in unreachable code needs no phi.
; RUN: opt -S -passes='require<profile-summary>,function(chr)' %s | FileCheck %s

; CHECK: define void @f(
; CHECK-NOT: phi
; CHECK: define i32 @by_phi(
; CHECK: phi i32 [ %value, %dead ]

define void @f(i1 %isRare, i1 %isOdd, i1 %isDone) !prof !0 {
entry:
  %kind = select i1 %isRare, i32 1, i32 0, !prof !1
  switch i32 %kind, label %join [
    i32 0, label %usual
  ]
usual:
  call void @onUsual()
  br i1 %isDone, label %done, label %join
join:
  %value = select i1 %isOdd, i32 1, i32 2, !prof !1
  br label %done
dead:
  call void @use(i32 %value)
  ret void
done:
  ret void
}

define i32 @by_phi(i1 %isRare, i1 %isOdd, i1 %isDone) !prof !0 {
entry:
  %kind = select i1 %isRare, i32 1, i32 0, !prof !1
  switch i32 %kind, label %join [
    i32 0, label %usual
  ]
usual:
  call void @onUsual()
  br i1 %isDone, label %done, label %join
join:
  %value = select i1 %isOdd, i32 1, i32 2, !prof !1
  br label %done
dead:
  br label %last
done:
  br label %last
last:
  %result = phi i32 [ %value, %dead ], [ 0, %done ]
  ret i32 %result
}

declare void @use(i32)

declare void @onUsual()

!llvm.module.flags = !{!2}
!0 = !{!"function_entry_count", i64 10000}
!1 = !{!"branch_weights", i32 10, i32 9990}
!2 = !{i32 1, !"ProfileSummary", !3}
!3 = !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10000}, !{!"MaxInternalCount", i64 10000}, !{!"MaxFunctionCount", i64 10000}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !4}
!4 = !{!"DetailedSummary", !{!{i32 990000, i64 10, i32 1}, !{i32 999999, i64 1, i32 2}}}
