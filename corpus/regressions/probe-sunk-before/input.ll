define void @f0(i64 %a0) #0 {
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 %a0, i32 0, i64 -1)
  ret void
}

declare void @llvm.pseudoprobe(i64, i64, i32, i64)
attributes #0 = { "use-sample-profile" }

!llvm.pseudo_probe_desc = !{!0}
!0 = !{i64 2413157320367728842, i64 88646509499, !"f0"}
