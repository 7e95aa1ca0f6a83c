target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  br label %loop
loop:
  br i1 false, label %loop, label %done
done:
  ret void
}
