define void @f(i32 %x) {
  %c = icmp eq i32 %x, 0
  br i1 %c, label %exit, label %rare
rare:
  call void @work(i32 %x)
  %d = icmp eq i32 %x, 1
  br i1 %d, label %tail, label %exit
tail:
  musttail call void @work(i32 %x)
  ret void
exit:
  ret void
}

define void @caller(i32 %x) {
  call void @f(i32 %x)
  ret void
}

declare void @work(i32)
