// What makes a function a coroutine, in the switch-resumed form of C++.
#include "cases/program/FunctionText.h"

namespace miscount {

void FunctionText::startCoroutine() {
  M.Declarations.insert(cat(R"(declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare i64 @llvm.coro.size.i64()
declare ptr @llvm.coro.begin(token, ptr)
declare i8 @llvm.coro.suspend(token, i1)
declare ptr @llvm.coro.free(token, ptr)
declare ptr @allocate(i64)
declare void @deallocate(ptr)
declare )",
                            M.Caps.CoroutineEndHasResult
                                ? "i1 @llvm.coro.end(ptr, i1)\n"
                                : "void @llvm.coro.end(ptr, i1, token)\n"));
  emit("%id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)");
  emit("%size = call i64 @llvm.coro.size.i64()");
  emit("%memory = call ptr @allocate(i64 %size)");
  emit("%frame = call ptr @llvm.coro.begin(token %id, ptr %memory)");
  emit("store volatile ptr %frame, ptr @pointer");
  // Without a point of suspension there would be nothing to split.
  suspend();
}

void FunctionText::suspend() {
  std::string Way = fresh("%way"), Resumed = fresh("resumed");
  moveTo(++Line);
  emit(Way, " = call i8 @llvm.coro.suspend(token none, i1 false)");
  emit("switch i8 ", Way, ", label %suspended [\n    i8 0, label %", Resumed,
       "\n    i8 1, label %release\n  ]");
  label(Resumed);
}

void FunctionText::endCoroutine() {
  label("release");
  moveTo(++Line);
  emit("%unused = call ptr @llvm.coro.free(token %id, ptr %frame)");
  emit("call void @deallocate(ptr %unused)");
  emit("br label %suspended");
  label("suspended");
  moveTo(++Line);
  // Later releases upgrade the form that has a result.
  emit(M.Caps.CoroutineEndHasResult
           ? "%ended = call i1 @llvm.coro.end(ptr %frame, i1 false)"
           : "call void @llvm.coro.end(ptr %frame, i1 false, token none)");
  emit("ret void");
}

} // namespace miscount
