; RUN: opt -S -passes=jump-threading %s | FileCheck %s

; The 200 threaded runs took case 1, which leaves 200 for each way.
; CHECK: !{!"branch_weights", i32 53687{{[0-9]+}}, i32 53687{{[0-9]+}}, i32 53687{{[0-9]+}}, i32 53687{{[0-9]+}}}

; Case 1 loses 500 runs and case 2 loses 100, which leaves 200, 100 and 100.
; CHECK: !{!"branch_weights", i32 107374{{[0-9]+}}, i32 53687{{[0-9]+}}, i32 53687{{[0-9]+}}}

define void @f(i1 %known, i32 %given) !prof !0 {
entry:
  br i1 %known, label %fixed, label %varying, !prof !1
fixed:
  call void @onFixed()
  br label %dispatch
varying:
  call void @onVarying()
  br label %dispatch
dispatch:
  %kind = phi i32 [ 1, %fixed ], [ %given, %varying ]
  switch i32 %kind, label %no [
    i32 1, label %yes
    i32 2, label %yes
    i32 3, label %yes
  ], !prof !2
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

define void @two(i8 %which, i32 %given) !prof !0 {
entry:
  switch i8 %which, label %varying [
    i8 1, label %one
    i8 2, label %two
  ], !prof !3
one:
  call void @onFixed()
  br label %dispatch
two:
  call void @onYes()
  br label %dispatch
varying:
  call void @onVarying()
  br label %dispatch
dispatch:
  %kind = phi i32 [ 1, %one ], [ 2, %two ], [ %given, %varying ]
  switch i32 %kind, label %no [
    i32 1, label %yes
    i32 2, label %yes
  ], !prof !4
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}

declare void @onFixed()
declare void @onVarying()
declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 200, i32 800}
!2 = !{!"branch_weights", i32 200, i32 400, i32 200, i32 200}
!3 = !{!"branch_weights", i32 400, i32 500, i32 100}
!4 = !{!"branch_weights", i32 200, i32 600, i32 200}
