#include "harness/training/TrainingBuild.h"
#include "harness/Pipelines.h"
#include "llvm/Support/Endian.h"

namespace miscount {

/// Case::Passes, cut after those at its start that only mark the code.
static std::pair<StringRef, StringRef> splitMarking(StringRef Passes) {
  StringRef Rest = Passes;
  while (llvm::is_contained({"function(add-discriminators)", "pseudo-probe"},
                            Rest.split(',').first))
    Rest = Rest.split(',').second;
  return {Passes.drop_back(Rest.size()).rtrim(','), Rest};
}

const Run &runMarking(const Case &C, Session &S) {
  Case Marking = C;
  Marking.Passes = splitMarking(C.Passes).first;
  return runPreparation(Marking, S);
}

Job optimisingJob(const Case &C, StringRef Marked) {
  Job J = loaderJob(C, Marked);
  J.Passes = splitMarking(C.Passes).second;
  return J;
}

const Run &runOptimising(const Case &C, Session &S) {
  const Run &Marked = runMarking(C, S);
  return !Marked.finished() || splitMarking(C.Passes).second.empty()
             ? Marked
             : S.run(optimisingJob(C, Marked.Seen.Output));
}

const Run &runTrainingCompile(const Case &C, Session &S) {
  const Run &Optimised = runOptimising(C, S);
  if (!Optimised.finished())
    return Optimised;
  Case Late = C;
  Late.Modules = {Optimised.Seen.Output};
  Late.Passes.clear();
  Job J = *codeGenJob(Late, S);
  J.Detail = Job::ObjectFile;
  return S.run(J);
}

const TracedBinary &traceOf(const Run &Compiled, Session &S,
                            bool ReversesSections) {
  // Many of a bisection's compiles give the same object file.
  return S.once<TracedBinary>(
      cat("trace ", int(ReversesSections), Compiled.Seen.Output), [&] {
        return TracedBinary(Compiled.Seen.Output,
                            ir::Module(Compiled.Asked.Modules[0]),
                            S.LLVM.TimeLimitSeconds, ReversesSections);
      });
}

Job profilingJob(const TracedBinary &Traced, const SampleStyle &Style) {
  Job J{Job::GenerateProfile};
  J.Binary = Traced.Binary.File;
  J.Samples = perfScript(Traced, Style);
  return J;
}

const Run &runTraining(const Case &C, Session &S) {
  const Run &Compiled = runTrainingCompile(C, S);
  if (!Compiled.finished() || !traceOf(Compiled, S).Problem.empty())
    return Compiled;
  return *S.once<const Run *>(cat("profile ", Compiled.Seen.Output), [&] {
    return &S.run(profilingJob(traceOf(Compiled, S)));
  });
}

static constexpr StringRef Counters = "miscount.counts";

/// Returns how many blocks there are, too.
static std::pair<std::string, size_t> withCounters(const ir::Module &M) {
  ir::Edit Changes(M.Text);
  size_t Blocks = 0;
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks) {
      std::string Name = cat("%", Counters, Blocks),
                  Slot = cat("ptr getelementptr (i64, ptr @", Counters,
                             ", i64 ", Blocks++, ")");
      auto First = llvm::find_if(B.Instructions, [](const ir::Instruction &I) {
        return I.Opcode != "phi" && I.Opcode != "landingpad";
      });
      // A debug record belongs to the instruction after it, whichever that is.
      Changes.replace(First->Text.take_front(0),
                      cat("  ", Name, " = load i64, ", Slot, "\n  ", Name,
                          ".next = add i64 ", Name, ", 1\n  store i64 ", Name,
                          ".next, ", Slot, "\n"));
    }
  // Debug info would take most of the time.
  for (StringRef Rest = M.Text;
       !(Rest = Rest.split("emissionKind: ").second).empty();)
    Changes.replace(Rest.take_while(llvm::isAlpha), "NoDebug");
  return {cat(Changes.apply(), "@", Counters, " = dso_local global [", Blocks,
              " x i64] zeroinitializer\n"),
          Blocks};
}

static BlockCounts runWithCounters(const ir::Module &M, Session &S) {
  auto [Text, Blocks] = withCounters(M);
  Job J{Job::Compile, Job::ObjectFile, {Text}};
  J.Flags = {"-O0", "-relocation-model=pic"};
  // What fails here is our doing, so it stays out of the history.
  Observation Compiled = S.LLVM.run(J);
  if (S.Trouble.empty())
    S.Trouble = Compiled.Trouble;
  if (!Compiled.finished())
    return {"the program does not compile with counters"};
  Expected<Executable> Binary = Executable::link(Compiled.Output);
  if (!Binary)
    return {toString(Binary.takeError())};
  BlockCounts Result{
      "", {}, emulate(*Binary, S.LLVM.TimeLimitSeconds, Counters, 8 * Blocks)};
  Result.Run.Branches = {};
  Result.Problem =
      Result.Run.IsEndless ? EmulatedRun::WhyEndless.str() : Result.Run.Problem;
  if (!Result.Problem.empty())
    return Result;
  const char *Next = Result.Run.Variable.data();
  for (const ir::Function &F : M.Functions)
    for (size_t Left = F.Blocks.size(); Left; --Left, Next += 8)
      Result.OfFunction[F.Name].push_back(
          llvm::support::endian::read64le(Next));
  return Result;
}

const BlockCounts &countBlocks(const ir::Module &M, Session &S) {
  return S.once<BlockCounts>(cat("blocks ", M.Text),
                             [&] { return runWithCounters(M, S); });
}

} // namespace miscount
