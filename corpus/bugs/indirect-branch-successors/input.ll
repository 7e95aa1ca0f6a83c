target triple = "aarch64-unknown-linux-gnu"

@targets = global [2 x ptr] [ptr blockaddress(@f, %a), ptr blockaddress(@f, %b)]

define i32 @f(ptr %target) {
entry:
  indirectbr ptr %target, [label %a, label %a, label %b]
a:
  ret i32 1
b:
  ret i32 2
}
