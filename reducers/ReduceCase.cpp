#include "reducers/ReduceCase.h"
#include "cases/Lower.h"
#include "cases/TargetDefinition.h"
#include "formats/ir/Suffixes.h"
#include "harness/Complete.h"
#include "harness/Pipelines.h"
#include "harness/profile/Decoding.h"
#include "harness/tools/Script.h"
#include "reducers/LLVMReduce.h"
#include "reducers/ShrinkModel.h"
#include "reducers/SinglePass.h"
#include "reducers/Tidy.h"
#include "support/Process.h"

namespace miscount {

bool hasInvalidDebugInfo(const Observation &Result) {
  return StringRef(Result.Log).contains("warning: ignoring invalid debug info");
}

Model reduceModel(Search &S, const Model &Source, Harness &LLVM) {
  // Options go first, or the rest may shrink until it needs them.
  S.Step = "options";
  S.run(dropOptions);
  const FlagList Needed = S.best().Flags;
  auto Offer = [&](const Model &M, bool KeepsOptions = false) {
    Session Runs(LLVM);
    Case C = complete(lower(M, LLVM.capabilities()), Runs);
    llvm::erase_if(C.Flags, [&](StringRef Flag) {
      return !KeepsOptions && !Needed.value(FlagList::nameOf(Flag));
    });
    return Size(C).total() <= Size(S.best()).total() && S.offer(std::move(C));
  };
  S.Step = "model";
  if (!Offer(Source))
    return Source;
  Model Smallest = shrinkModel(Source, Offer, [&] { return S.shouldStop(); });
  // A model stands in for the case on other releases, with its own options.
  Case Best = S.best();
  bool FailsAlone = Offer(Smallest, /*KeepsOptions=*/true);
  S.goBackTo(std::move(Best));
  return FailsAlone ? Smallest : Source;
}

/// Has LLVM print the modules, which is the form that reductions can read.
static void printModules(Search &S, Harness &LLVM) {
  Case C = S.best();
  if (C.IsMIR)
    return;
  for (std::string &Module : C.Modules) {
    Observation Printed = LLVM.run({Job::Optimize, Job::Plain, {Module}});
    Module =
        withNamedValues(Printed.finished() ? Printed.Output : Module, true);
  }
  S.offer(std::move(C));
}

/// Turns a binary profile into text, and the way to encode that again.
static void decodeProfile(Search &S, Harness &LLVM) {
  Case C = S.best();
  if (!isBinaryProfile(C.Profile))
    return;
  Observation Decoded = LLVM.run(decodingJob(C.Profile));
  if (!Decoded.finished())
    return;
  C.Encoding = encodingOf(C.Profile);
  C.Profile = Decoded.Output;
  if (auto Counts = llvm::expectedToOptional(Profile::parse(C.Profile));
      Counts && C.Encoding.MD5Names)
    C.Profile = withNames(*Counts, cutsOfNamesIn(std::vector<ir::Module>(
                                       C.Modules.begin(), C.Modules.end())))
                    .text();
  S.offer(std::move(C));
}

/// Replaces a pipeline such as default<O2> by those of its passes that matter,
/// if they are few. Returns whether it did.
static bool spellOutPipeline(Search &S, Harness &LLVM) {
  constexpr size_t FewPasses = 5;
  const Case Whole = S.best();
  if (!hasWholePipeline(Whole.Passes) ||
      definitionOf(Whole.Kind).linksModules() || S.shouldStop())
    return false;
  Job Print = loaderJob(Whole, "");
  Print.Flags.push_back("-print-pipeline-passes");
  ScratchFolder Folder;
  Print.Encoding = {};
  Script Steps = scriptFor(Print, LLVM.Major);
  for (const Script::File &Input : Steps.Inputs)
    // Without its inputs opt fails, and the pipeline stays whole.
    llvm::consumeError(writeFile(Folder / Input.Name, Input.Contents));
  ChildResult Listed =
      runProgram(cat(LLVM.ToolFolder, "/opt"), Steps.Commands[0].Arguments,
                 Folder.path(), LLVM.TimeLimitSeconds);

  Case Spelled = Whole;
  std::string Preparing = splitPasses(Whole.Passes).Preparing;
  Spelled.Passes =
      cat(Preparing, Preparing.empty() ? "" : ",",
          StringRef(Listed.Log).split('\n').first.rsplit(",print").first);
  S.Step = "pipeline";
  if (Listed.Status != 0 || !S.offer(std::move(Spelled)))
    return false;
  while (S.run(dropPasses))
    ;
  if (StringRef(S.best().Passes).count(',') < FewPasses)
    return true;
  S.goBackTo(Whole);
  return false;
}

static size_t countInstructions(const Case &C) {
  size_t Count = 0;
  for (const std::string &Module : C.Modules)
    for (const ir::Function &F : ir::Module(Module).Functions)
      for (const ir::Block &B : F.Blocks)
        Count += B.Instructions.size();
  return Count;
}

void reduceCase(Search &S, Harness &LLVM) {
  constexpr size_t FewInstructions = 30;
  S.Step = "start";
  printModules(S, LLVM);
  decodeProfile(S, LLVM);
  S.Step = "options";
  S.run(dropOptions);
  bool IsOnePass = isolatePass(S, LLVM);
  S.runToFixedPoint();
  bool IsSpelledOut = spellOutPipeline(S, LLVM);
  if ((!IsOnePass && isolatePass(S, LLVM)) || IsSpelledOut)
    S.runToFixedPoint();
  while ((S.best().IsMIR || countInstructions(S.best()) > FewInstructions) &&
         runLLVMReduce(S, LLVM))
    S.runToFixedPoint();

  S.Step = "names";
  S.run(shortenNames);
  Case Named = S.best();
  for (std::string &Module : Named.Modules)
    Module = Named.IsMIR ? Module : withNamedValues(Module, false);
  S.offer(std::move(Named));
}

} // namespace miscount
