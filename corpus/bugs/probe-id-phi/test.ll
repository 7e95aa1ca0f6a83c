; Probes that differ stay in their blocks, and the code after them still sinks.

; RUN: opt -passes=gvn-sink -S %s | FileCheck %s

; CHECK-LABEL: @ids(
; CHECK:      a:
; CHECK-NEXT: @llvm.pseudoprobe(i64 1, i64 2, i32 0, i64 -1)
; CHECK:      b:
; CHECK-NEXT: @llvm.pseudoprobe(i64 1, i64 3, i32 0, i64 -1)
; CHECK:      join:
; CHECK:      xor
define i32 @ids(i1 %c, i32 %x) {
entry:
  br i1 %c, label %a, label %b
a:
  call void @llvm.pseudoprobe(i64 1, i64 2, i32 0, i64 -1)
  %a1 = add i32 %x, 1
  %a2 = mul i32 %a1, %x
  %a3 = xor i32 %a2, 7
  br label %join
b:
  call void @llvm.pseudoprobe(i64 1, i64 3, i32 0, i64 -1)
  %b1 = add i32 %x, 1
  %b2 = mul i32 %b1, %x
  %b3 = xor i32 %b2, 7
  br label %join
join:
  %r = phi i32 [ %a3, %a ], [ %b3, %b ]
  ret i32 %r
}

; CHECK-LABEL: @guids(
; CHECK:      a:
; CHECK-NEXT: @llvm.pseudoprobe(i64 1, i64 2, i32 0, i64 -1)
; CHECK:      b:
; CHECK-NEXT: @llvm.pseudoprobe(i64 9, i64 2, i32 0, i64 -1)
; CHECK:      join:
; CHECK:      xor
define i32 @guids(i1 %c, i32 %x) {
entry:
  br i1 %c, label %a, label %b
a:
  call void @llvm.pseudoprobe(i64 1, i64 2, i32 0, i64 -1)
  %a1 = add i32 %x, 1
  %a2 = mul i32 %a1, %x
  %a3 = xor i32 %a2, 7
  br label %join
b:
  call void @llvm.pseudoprobe(i64 9, i64 2, i32 0, i64 -1)
  %b1 = add i32 %x, 1
  %b2 = mul i32 %b1, %x
  %b3 = xor i32 %b2, 7
  br label %join
join:
  %r = phi i32 [ %a3, %a ], [ %b3, %b ]
  ret i32 %r
}

; CHECK-LABEL: @factors(
; CHECK:      a:
; CHECK-NEXT: @llvm.pseudoprobe(i64 1, i64 2, i32 0, i64 -1)
; CHECK:      b:
; CHECK-NEXT: @llvm.pseudoprobe(i64 1, i64 2, i32 0, i64 100)
; CHECK:      join:
; CHECK:      xor
define i32 @factors(i1 %c, i32 %x) {
entry:
  br i1 %c, label %a, label %b
a:
  call void @llvm.pseudoprobe(i64 1, i64 2, i32 0, i64 -1)
  %a1 = add i32 %x, 1
  %a2 = mul i32 %a1, %x
  %a3 = xor i32 %a2, 7
  br label %join
b:
  call void @llvm.pseudoprobe(i64 1, i64 2, i32 0, i64 100)
  %b1 = add i32 %x, 1
  %b2 = mul i32 %b1, %x
  %b3 = xor i32 %b2, 7
  br label %join
join:
  %r = phi i32 [ %a3, %a ], [ %b3, %b ]
  ret i32 %r
}

declare void @llvm.pseudoprobe(i64, i64, i32, i64)
