define void @f0() {
  ret void
}
