define void @f(ptr %cells, i32 %size) !prof !0 {
entry:
  %count = and i32 %size, 127
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %wanted = icmp ult i32 %i, %count
  br i1 %wanted, label %body, label %done, !prof !1
body:
  %cell = getelementptr inbounds i32, ptr %cells, i32 %i
  store i32 7, ptr %cell
  %next = add nuw nsw i32 %i, 1
  %room = icmp ult i32 %next, 100
  br i1 %room, label %loop, label %done, !prof !2
done:
  ret void
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 40600, i32 990}
!2 = !{!"branch_weights", i32 40590, i32 10}
