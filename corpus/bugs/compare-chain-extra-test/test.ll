; RUN: opt -S -passes=simplifycfg %s | FileCheck %s

; A quarter of the runs pass the extra test, and half of those the switch.
; CHECK-LABEL: @known(
; CHECK: br i1 %isOn, {{.*}} !prof [[QUARTER:![0-9]+]]
; CHECK: ], !prof [[KNOWN_SWITCH:![0-9]+]]

; The extra test and the two cases get a quarter of the runs each.
; CHECK-LABEL: @guessed(
; CHECK: br i1 %isOn, {{.*}} !prof [[QUARTER]]
; CHECK: ], !prof [[GUESSED_SWITCH:![0-9]+]]

; Half of the runs reach %yes, and half of those by the extra test.
; CHECK-LABEL: @tested_again(
; CHECK: br i1 %isOn, {{.*}} !prof [[QUARTER]]

; CHECK: [[QUARTER]] = !{!"branch_weights", i32 536870912, i32 1610612736}
; CHECK: [[KNOWN_SWITCH]] = !{!"branch_weights", i32 268435456, i32 134217728, i32 134217728}
; CHECK: [[GUESSED_SWITCH]] = !{!"branch_weights", i32 536870912, i32 536870912, i32 536870912}

define void @known(i1 noundef %isOn, i32 %kind) !prof !0 {
entry:
  %notOne = icmp ne i32 %kind, 1
  %notFive = icmp ne i32 %kind, 5
  %isNeither = and i1 %notOne, %notFive
  %isWanted = select i1 %isOn, i1 %isNeither, i1 false, !prof !1
  br i1 %isWanted, label %yes, label %no, !prof !2
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

define void @guessed(i1 noundef %isOn, i32 %kind) !prof !0 {
entry:
  %isOne = icmp eq i32 %kind, 1
  %isFive = icmp eq i32 %kind, 5
  %isEither = or i1 %isOne, %isFive
  %isWanted = or i1 %isOn, %isEither
  br i1 %isWanted, label %yes, label %no, !prof !3
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

define i32 @tested_again(i1 noundef %isOn, i32 %kind) !prof !0 {
entry:
  %isOne = icmp eq i32 %kind, 1
  %isFive = icmp eq i32 %kind, 5
  %isEither = or i1 %isOne, %isFive
  %isWanted = or i1 %isOn, %isEither
  br i1 %isWanted, label %yes, label %no, !prof !4
yes:
  call void @onYes()
  %result = select i1 %isOn, i32 %kind, i32 7, !prof !4
  ret i32 %result
no:
  call void @onNo()
  ret i32 0
}

declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 250, i32 750}
!2 = !{!"branch_weights", i32 125, i32 875}
!3 = !{!"branch_weights", i32 750, i32 250}
!4 = !{!"branch_weights", i32 500, i32 500}
