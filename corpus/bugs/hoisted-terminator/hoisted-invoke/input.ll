define void @f(i1 %c) personality ptr @personality !prof !0 {
entry:
  br i1 %c, label %rare, label %usual, !prof !1

rare:
  invoke void @twin() to label %end unwind label %pad, !prof !2

usual:
  invoke void @twin() to label %end unwind label %pad, !prof !3

pad:
  %e = landingpad { ptr, i32 } catch ptr null
  call void @caught()
  br label %end

end:
  ret void
}

declare i32 @personality(...)
declare void @twin()
declare void @caught()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 100, i32 900}
!2 = !{!"branch_weights", i32 10, i32 90}
!3 = !{!"branch_weights", i32 890, i32 10}
