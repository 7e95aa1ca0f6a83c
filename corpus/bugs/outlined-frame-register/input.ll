target triple = "aarch64-unknown-linux-gnu"

@io = external global i32

; So many values are live across the call that one is kept in w29.
define void @f() minsize nounwind {
  %v0 = load volatile i32, ptr @io
  %v1 = load volatile i32, ptr @io
  %v2 = load volatile i32, ptr @io
  %v3 = load volatile i32, ptr @io
  %v4 = load volatile i32, ptr @io
  %v5 = load volatile i32, ptr @io
  %v6 = load volatile i32, ptr @io
  %v7 = load volatile i32, ptr @io
  %v8 = load volatile i32, ptr @io
  %v9 = load volatile i32, ptr @io
  %v10 = load volatile i32, ptr @io
  call void @f_callee()
  store volatile i32 %v0, ptr @io
  store volatile i32 %v1, ptr @io
  store volatile i32 %v2, ptr @io
  store volatile i32 %v3, ptr @io
  store volatile i32 %v4, ptr @io
  store volatile i32 %v5, ptr @io
  store volatile i32 %v6, ptr @io
  store volatile i32 %v7, ptr @io
  store volatile i32 %v8, ptr @io
  store volatile i32 %v9, ptr @io
  store volatile i32 %v10, ptr @io
  call void @f_callee()
  ret void
}

define void @g() minsize nounwind {
  %v0 = load volatile i32, ptr @io
  %v1 = load volatile i32, ptr @io
  %v2 = load volatile i32, ptr @io
  %v3 = load volatile i32, ptr @io
  %v4 = load volatile i32, ptr @io
  %v5 = load volatile i32, ptr @io
  %v6 = load volatile i32, ptr @io
  %v7 = load volatile i32, ptr @io
  %v8 = load volatile i32, ptr @io
  %v9 = load volatile i32, ptr @io
  %v10 = load volatile i32, ptr @io
  call void @g_callee()
  store volatile i32 %v0, ptr @io
  store volatile i32 %v1, ptr @io
  store volatile i32 %v2, ptr @io
  store volatile i32 %v3, ptr @io
  store volatile i32 %v4, ptr @io
  store volatile i32 %v5, ptr @io
  store volatile i32 %v6, ptr @io
  store volatile i32 %v7, ptr @io
  store volatile i32 %v8, ptr @io
  store volatile i32 %v9, ptr @io
  store volatile i32 %v10, ptr @io
  call void @g_callee()
  ret void
}

declare void @f_callee()
declare void @g_callee()
