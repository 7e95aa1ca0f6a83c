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

declare void @onFixed()
declare void @onVarying()
declare void @onYes()
declare void @onNo()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 200, i32 800}
!2 = !{!"branch_weights", i32 200, i32 400, i32 200, i32 200}
