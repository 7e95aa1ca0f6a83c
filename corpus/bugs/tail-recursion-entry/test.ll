; Of 5000 entries, 4000 came from the call that is eliminated.
; RUN: opt -S -passes=tailcallelim %s | FileCheck %s
; The analyses that the counts come from must not be left stale.
; RUN: opt -disable-output -passes=tailcallelim,adce %s

; CHECK: !{!"function_entry_count", i64 1000}

define void @walk(i32 %depth) !prof !0 {
entry:
  %low = and i32 %depth, 7
  %more = icmp ne i32 %low, 0
  br i1 %more, label %deeper, label %done, !prof !1
deeper:
  call void @visit()
  %less = sub i32 %low, 1
  call void @walk(i32 %less)
  ret void
done:
  ret void
}

define i32 @returns_first() !prof !2 {
entry:
  br i1 false, label %deeper, label %done
done:
  ret i32 0
deeper:
  %unused = call i32 @returns_first()
  br label %done
}

declare void @visit()

!0 = !{!"function_entry_count", i64 5000}
!1 = !{!"branch_weights", i32 4000, i32 1000}
!2 = !{!"function_entry_count", i64 100}
