define void @f(i32 %x) !prof !0 {
entry:
  call void @begin()
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %yes, label %done, !prof !1
yes:
  call void @work()
  br label %done
done:
  call void @end()
  call void @end()
  ret void
}

define void @g(i32 %x) !prof !0 {
entry:
  call void @begin()
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %yes, label %done, !prof !2
yes:
  call void @work()
  br label %done
done:
  call void @end()
  call void @end()
  ret void
}

declare void @begin()
declare void @work()
declare void @end()

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 10, i32 990}
!2 = !{!"branch_weights", i32 990, i32 10}
