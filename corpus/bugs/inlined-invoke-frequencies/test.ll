; Blocks that are split when an invoke is inlined keep their frequency, so the
; calls in them take their counts off the callee.
; RUN: opt -S -passes='require<profile-summary>,cgscc(inline)' %s | FileCheck %s

; CHECK: define void @inner({{.*}} !prof [[INNER:![0-9]+]]
; CHECK: define void @recover({{.*}} !prof [[RECOVER:![0-9]+]]
; CHECK-DAG: [[INNER]] = !{!"function_entry_count", i64 7}
; CHECK-DAG: [[RECOVER]] = !{!"function_entry_count", i64 9}

; Only a constant size lets this be inlined.
define void @inner(i32 %size) !prof !2 {
  %buffer = alloca i8, i32 %size
  call void @work(ptr %buffer)
  ret void
}

define void @recover() !prof !3 {
  call void @prepare()
  ret void
}

define void @outer(i32 %size) !prof !4 {
  call void @prepare()
  call void @inner(i32 %size)
  ret void
}

define void @resumes() personality ptr @personality !prof !0 {
entry:
  invoke void @prepare() to label %done unwind label %failed, !prof !1
done:
  ret void
failed:
  %error = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %error
}

define void @landingPad() personality ptr @personality !prof !0 {
entry:
  invoke void @outer(i32 8) to label %done unwind label %failed
done:
  ret void
failed:
  %error = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %error
}

define void @funclet() personality ptr @__CxxFrameHandler3 !prof !0 {
entry:
  invoke void @outer(i32 8) to label %done unwind label %failed
done:
  ret void
failed:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}

define void @handler() personality ptr @personality !prof !0 {
entry:
  invoke void @resumes() to label %done unwind label %failed, !prof !1
done:
  ret void
failed:
  %error = landingpad { ptr, i32 } catch ptr null
  call void @recover()
  ret void
}

declare void @prepare()
declare void @work(ptr)
declare i32 @personality(...)
declare i32 @__CxxFrameHandler3(...)

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 500, i32 500}
!2 = !{!"function_entry_count", i64 2007}
!3 = !{!"function_entry_count", i64 509}
!4 = !{!"function_entry_count", i64 2000}

!llvm.module.flags = !{!90}
!90 = !{i32 1, !"ProfileSummary", !91}
!91 = !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10000}, !{!"MaxInternalCount", i64 10000}, !{!"MaxFunctionCount", i64 10000}, !{!"NumCounts", i64 2}, !{!"NumFunctions", i64 1}, !92}
!92 = !{!"DetailedSummary", !{!{i32 990000, i64 100, i32 1}, !{i32 999999, i64 10, i32 2}}}
