define void @f(i32 %kind) !prof !0 {
entry:
  %isSet = icmp ne i32 %kind, 0
  br i1 %isSet, label %prepare, label %dispatch, !prof !1
prepare:
  call void @onPrepare()
  br label %dispatch
dispatch:
  switch i32 %kind, label %other [
    i32 1, label %first
    i32 5, label %second
  ], !prof !2
first:
  call void @onFirst()
  ret void
second:
  call void @onSecond()
  ret void
other:
  call void @onOther()
  ret void
}

declare void @onPrepare()
declare void @onFirst()
declare void @onSecond()
declare void @onOther()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 400, i32 600}
!2 = !{!"branch_weights", i32 700, i32 200, i32 100}
