target triple = "x86_64-unknown-linux-gnu"
define void @f() {
  call void @llvm.pseudoprobe(i64 0, i64 1, i32 0, i64 -1)
  ret void
}
declare void @llvm.pseudoprobe(i64, i64, i32, i64)
!llvm.pseudo_probe_desc = !{!0}
!0 = !{i64 0, i64 1, !"f"}
