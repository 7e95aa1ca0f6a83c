; The probes of the functions in one section are emitted in the order of their names.

; REQUIRES: x86-registered-target
; RUN: llc -mtriple=x86_64-linux -filetype=obj %s -o %t.o
; RUN: llvm-readelf -p .pseudo_probe %t.o | FileCheck %s

; The bytes of each GUID spell "guid_of" and the function's name.
; CHECK: guid_ofa
; CHECK: guid_ofb
; CHECK: guid_ofc
; CHECK: guid_ofd
; CHECK: guid_ofe
; CHECK: guid_off
; CHECK: guid_ofg
; CHECK: guid_ofh

define void @e() {
  call void @llvm.pseudoprobe(i64 u0x65666f5f64697567, i64 1, i32 0, i64 -1)
  ret void
}

define void @b() {
  call void @llvm.pseudoprobe(i64 u0x62666f5f64697567, i64 1, i32 0, i64 -1)
  ret void
}

define void @g() {
  call void @llvm.pseudoprobe(i64 u0x67666f5f64697567, i64 1, i32 0, i64 -1)
  ret void
}

define void @d() {
  call void @llvm.pseudoprobe(i64 u0x64666f5f64697567, i64 1, i32 0, i64 -1)
  ret void
}

define void @a() {
  call void @llvm.pseudoprobe(i64 u0x61666f5f64697567, i64 1, i32 0, i64 -1)
  ret void
}

define void @h() {
  call void @llvm.pseudoprobe(i64 u0x68666f5f64697567, i64 1, i32 0, i64 -1)
  ret void
}

define void @c() {
  call void @llvm.pseudoprobe(i64 u0x63666f5f64697567, i64 1, i32 0, i64 -1)
  ret void
}

define void @f() {
  call void @llvm.pseudoprobe(i64 u0x66666f5f64697567, i64 1, i32 0, i64 -1)
  ret void
}

!llvm.pseudo_probe_desc = !{}
