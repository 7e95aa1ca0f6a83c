#include "fuzzers/csmith/NativeProgram.h"
#include "harness/Death.h"
#include "support/Files.h"
#include "support/Process.h"

namespace miscount {

Expected<std::optional<std::string>> runNatively(StringRef Object,
                                                 StringRef Clang,
                                                 unsigned Seconds,
                                                 StringRef Source) {
  constexpr unsigned LinkSeconds = 60;
  ScratchFolder Folder;
  std::vector<std::string> Words = {"-no-pie", "program.o", "-o", "program"};
  if (Error Problem = writeFile(Folder / "program.o", Object))
    return Problem;
  if (!Source.empty()) {
    Words.emplace_back("extra.c");
    if (Error Problem = writeFile(Folder / "extra.c", Source))
      return Problem;
  }
  ChildResult Linked = runProgram(Clang, Words, Folder.path(), LinkSeconds);
  if (Linked.Status != 0)
    return failure(Clang + " cannot link a program: " + Linked.Log);
  ChildResult Ran = runProgram(Folder / "program", {}, Folder.path(), Seconds);
  return Ran.TimedOut ? std::nullopt : std::optional(Ran.Log);
}

static constexpr StringRef CountsMarker = "counts:";

/// Keeps a tree of calling contexts, and prints it at the end. A context is its
/// block counts, then for each call 0, or 1 and the callee's context.
static constexpr StringRef Counter = R"(
#include <stdio.h>
#include <stdlib.h>
struct context {
  struct context *caller, **callees;
  unsigned long long *counts;
  int blocks, calls;
};
static struct context *top, *now;
static int pending;

void miscount_call(int call) { pending = call; }
void miscount_block(int block) { ++now->counts[block]; }
void miscount_leave(void) { now = now->caller; }
void miscount_enter(int blocks, int calls) {
  struct context **slot = now ? &now->callees[pending] : &top;
  if (!*slot) {
    *slot = malloc(sizeof **slot);
    **slot = (struct context){now, calloc(calls + 1, sizeof now),
                              calloc(blocks, 8), blocks, calls};
  }
  now = *slot;
}
static void print(struct context *c) {
  for (int i = 0; i < c->blocks; ++i)
    printf(" %llu", c->counts[i]);
  for (int i = 0; i < c->calls; ++i) {
    printf(" %d", c->callees[i] != 0);
    if (c->callees[i])
      print(c->callees[i]);
  }
}
__attribute__((destructor)) static void finish(void) {
  printf("counts:");
  print(top);
}
)";

static std::string instrumented(const ir::Module &M) {
  ir::Edit Changes(M.Text);
  auto Before = [&](const ir::Instruction &I, const std::string &Call) {
    Changes.replace(I.Text.take_front(0),
                    cat("  call void @miscount_", Call, "\n"));
  };
  for (const ir::Function &F : M.Functions) {
    if (F.Blocks.empty())
      continue;
    unsigned Calls = 0;
    for (const ir::Block &B : F.Blocks)
      Calls += llvm::count_if(B.Instructions,
                              [](const auto &I) { return I.isCall(); });
    Before(F.Blocks[0].Instructions[0],
           cat("enter(i32 ", F.Blocks.size(), ", i32 ", Calls, ")"));
    Calls = 0;
    for (auto [Index, B] : llvm::enumerate(F.Blocks)) {
      for (const ir::Instruction &I : B.Instructions)
        if (I.isCall())
          Before(I, cat("call(i32 ", Calls++, ")"));
      Before(B.terminator(), cat("block(i32 ", Index, ")"));
      if (B.terminator().Opcode == "ret")
        Before(B.terminator(), "leave()");
    }
  }
  return Changes.apply() + R"(
declare void @miscount_call(i32)
declare void @miscount_block(i32)
declare void @miscount_enter(i32, i32)
declare void @miscount_leave()
)";
}

Expected<std::optional<NativeRun>> NativeRun::of(StringRef Module,
                                                 StringRef Clang, Session &S) {
  constexpr unsigned TrainingSeconds = 1;
  Expected<ir::Module> Parsed = ir::Module::parse(Module);
  if (!Parsed)
    return Parsed.takeError();
  Job Compile{Job::Compile, Job::ObjectFile, {instrumented(*Parsed)}};
  Compile.Flags = {"-O0"};
  Observation Seen = S.LLVM.run(Compile);
  if (!Seen.finished())
    return failure("llc cannot build a program for training: " +
                   describeDeath(Seen).Message);
  auto Printed = runNatively(Seen.Output, Clang, TrainingSeconds, Counter);
  if (!Printed)
    return Printed.takeError();
  std::string Text = Printed->value_or("");
  auto [Output, Counts] = StringRef(Text).rsplit(CountsMarker);
  if (Counts.empty())
    return std::nullopt;
  NativeRun Result;
  Result.Output = Output.str();
  Result.Counts = Counts.str();
  return Result;
}

static Activation readContext(const ir::Module &M, const ir::Function &F,
                              StringRef &Numbers) {
  auto Next = [&] {
    uint64_t Value = 0;
    Numbers.consume_front(" ");
    return Numbers.consumeInteger(10, Value) ? 0 : Value;
  };
  Activation Result{&F, 0, Flow(FlowGraph::of(F))};
  for (uint64_t &Count : Result.Counts.Blocks)
    Count = Next();
  Result.Entries = Result.Counts.Blocks[0];
  for (auto [B, Count] : llvm::zip(F.Blocks, Result.Counts.Blocks))
    for (const ir::Instruction &I : B.Instructions) {
      if (!I.isCall())
        continue;
      Activation::Call CallSite{&I, M.function(I.Callee), Count};
      if (Next())
        CallSite.Inside.push_back(readContext(M, *CallSite.Callee, Numbers));
      if (Count && CallSite.Callee)
        Result.Calls.push_back(std::move(CallSite));
    }
  return Result;
}

TrainingRun NativeRun::on(const ir::Module &M) const {
  StringRef Numbers = Counts;
  return {readContext(M, *M.function("main"), Numbers)};
}

} // namespace miscount
