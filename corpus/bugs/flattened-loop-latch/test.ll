; The store runs 4 * 8 times for each entry.
; RUN: opt -passes='loop(loop-flatten),print<block-freq>' -disable-output %s \
; RUN:   2>&1 | FileCheck %s

; CHECK: - rows: float = 32.0,
; CHECK: - columns: float = 32.0,

define void @f(ptr %cells) !prof !0 {
entry:
  br label %rows
rows:
  %row = phi i32 [ 0, %entry ], [ %row.next, %row.end ]
  %start = mul nuw nsw i32 %row, 8
  br label %columns
columns:
  %column = phi i32 [ 0, %rows ], [ %column.next, %columns ]
  %index = add nuw nsw i32 %column, %start
  %cell = getelementptr inbounds i8, ptr %cells, i32 %index
  store i8 0, ptr %cell
  %column.next = add nuw nsw i32 %column, 1
  %more.columns = icmp ult i32 %column.next, 8
  br i1 %more.columns, label %columns, label %row.end, !prof !1
row.end:
  %row.next = add nuw nsw i32 %row, 1
  %more.rows = icmp ult i32 %row.next, 4
  br i1 %more.rows, label %rows, label %done, !prof !2
done:
  ret void
}

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 28000, i32 4000}
!2 = !{!"branch_weights", i32 3000, i32 1000}
