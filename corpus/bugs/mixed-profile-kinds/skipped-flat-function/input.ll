declare void @f0()
