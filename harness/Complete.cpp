#include "harness/Complete.h"
#include "cases/program/SplitCalls.h"
#include "cases/training/TrainingRun.h"
#include "formats/ir/Discriminator.h"
#include "harness/Parts.h"
#include "harness/Pipelines.h"
#include "harness/weights/TrueWeights.h"

namespace miscount {

FlowGraph flowGraphOf(ArrayRef<MachineBlock> Blocks) {
  FlowGraph Graph;
  for (const MachineBlock &Block : Blocks)
    Graph.Successors.push_back(Block.Successors);
  return Graph;
}

std::vector<ContextFrame> profilePathOf(const MachineInstruction &I,
                                        bool ByProbe) {
  std::vector<ContextFrame> Path;
  if (I.At.empty() || (ByProbe && !I.isProbe()))
    return Path;
  for (const ir::Frame &At : llvm::reverse(I.At))
    Path.push_back({At.Function, ByProbe
                                     ? siteOf(At, true)
                                     : Site{At.offset(), At.Discriminator}});
  if (ByProbe)
    Path.back().CallSite = {I.ProbeId, I.At[0].Discriminator};
  return Path;
}

/// Shares each count between two records that differ in one bit of a pass after
/// \p FSPass, as if later passes had copied the code. Its loader must add them.
static void splitByLaterBits(Profile &Counts, unsigned FSPass, uint32_t Seed) {
  Random Rng(Seed, "later bits");
  unsigned FirstBit = llvm::bit_width(bitsUpToFSPass(FSPass));
  Counts.forEach([&](Samples &S) {
    for (const auto &[At, Line] : std::exchange(S.Body, {})) {
      uint32_t Bit =
          1u << (Rng.percent(30) ? FirstBit : Rng.between(FirstBit, 31));
      S.Body[{At.Offset, At.Discriminator | Bit}].Count += Line.Count / 2;
      S.Body[At].Count += Line.Count - Line.Count / 2;
    }
  });
}

/// Trains again on the code that one MIR loader sees, with its discriminators.
static Profile trainOnMachineCode(const Observation &Observed,
                                  const Training &Run, const Profile &FromIR) {
  llvm::StringMap<uint64_t> Checksums, Entries;
  FromIR.forEach([&](const Samples &S) {
    std::string Name = parseContext(S.Name).back().Function;
    Checksums[Name] = S.Checksum;
    Entries[Name] = std::max(Entries[Name], S.Head);
  });

  Profile Result;
  for (const MachineStep &Step : Observed.MachineSteps) {
    if (!Step.IsLoader || std::min(Step.FSPass, 3u) != Run.Recipe.MachineLoader)
      continue;
    Random Rng(Run.Recipe.Seed, Step.Function);
    uint64_t Count = Entries.lookup(Step.Function) + 1 + Rng.below(1000);
    Flow Counts = simulateFlow(flowGraphOf(Step.Before), Count, Rng);
    Samples Own;
    for (auto [Block, Weight] : llvm::zip(Step.Before, Counts.Blocks))
      for (const MachineInstruction &I : Block.Instructions) {
        std::vector<ContextFrame> Path = profilePathOf(I, Run.Recipe.ByProbe);
        if (Path.empty() || (!I.isProbe() && I.At[0].Line == 0))
          continue;
        Own.Name = Path[0].Function;
        Samples *Into = &Own;
        for (size_t Depth = 1; Depth < Path.size(); ++Depth)
          Into = &Into->inlinee(Path[Depth - 1].CallSite, Path[Depth].Function);
        uint64_t &Recorded = Into->Body[Path.back().CallSite].Count;
        Recorded = std::max(Recorded, Weight);
      }
    Own.Head = Count - 1;
    Own.sumTotals();
    // Code inlined into a function without debug info still names its callee.
    if (!Own.Name.empty() && StringRef(Step.Function).starts_with(Own.Name) &&
        (!Run.Recipe.ByProbe || Checksums.lookup(Own.Name)))
      Result.Functions.push_back(std::move(Own));
  }
  Result.forEach([&](Samples &S) { S.Checksum = Checksums.lookup(S.Name); });
  if (Run.Recipe.HasLaterBits && Run.Recipe.MachineLoader < 3)
    splitByLaterBits(Result, Run.Recipe.MachineLoader, Run.Recipe.Seed);
  return Result;
}

static Case caseThatShows(const Run &Failed, Target Kind) {
  Case C{Kind, Failed.Asked.Modules};
  C.Passes = Failed.Asked.Passes;
  C.Flags = Failed.Asked.Flags;
  return C;
}

Case complete(const Draft &D, Session &S) {
  Case C = D.Partial;
  llvm::erase_if(C.Flags, [&](StringRef Flag) {
    return !Flag.starts_with("-O") &&
           !S.LLVM.knowsOption(FlagList::nameOf(Flag));
  });
  auto Optimize = [&](StringRef Module, StringRef Passes) -> const Run & {
    Case Step{C.Kind, {Module.str()}};
    Step.Passes = Passes.str();
    Step.Flags = C.Flags;
    return runPreparation(Step, S);
  };

  std::vector<StringRef> Setup;
  if (!D.SetupPasses.empty())
    Setup.push_back(D.SetupPasses);
  if (D.MergeProbeLocations && S.LLVM.has(Part::ProbeMerger))
    Setup.push_back(MergeProbeLocationsPass);
  for (std::string &Module : C.Modules)
    for (StringRef Passes : Setup) {
      const Run &Step = Optimize(Module, Passes);
      if (!Step.finished())
        return caseThatShows(Step, C.Kind);
      Module = Step.Seen.Output;
    }
  if (D.SplitCallPercent)
    for (std::string &Module : C.Modules)
      Module = splitCalls(Module, D.SplitCallPercent);
  if (D.Weights)
    trainWeights(C, *D.Weights, S.LLVM);
  if (!D.Run)
    return C;

  const ProfileRecipe &Recipe = D.Run->Recipe;
  StringRef TrainedText = D.Run->Module;
  if (Recipe.ByProbe) {
    const Run &Probed = Optimize(TrainedText, "pseudo-probe");
    if (!Probed.finished())
      return caseThatShows(Probed, C.Kind);
    TrainedText = Probed.Seen.Output;
  }
  ir::Module Trained(TrainedText);
  // Counts from a module that was misread would not be true ones.
  if (!Trained.problem().empty())
    return C;
  Profile Counts = recordProfile(
      Trained, simulateTraining(Trained, D.Run->Roots, Recipe.Seed), Recipe,
      C.Flags.isOn("enable-fs-discriminator"));
  C.Profile = Counts.text();

  if (Recipe.MachineLoader && S.LLVM.has(Part::FlowSensitiveWatcher) &&
      !C.Profile.empty()) {
    // The loaders leave the code alone while the profile is not marked FS.
    Case Rehearsal = C;
    Rehearsal.Encoding = {};
    std::optional<Job> J = codeGenJob(Rehearsal, S);
    if (J)
      J->LastStep = Recipe.MachineLoader < 3 ? Recipe.MachineLoader
                                             : Job::LastWatchedStep;
    if (!J || !S.run(*J).finished())
      return Rehearsal;
    Counts = trainOnMachineCode(S.run(*J).Seen, *D.Run, Counts);
  }
  if (Recipe.LostPercent)
    loseRecords(Counts, Recipe.LostPercent, Recipe.Seed);
  if (Recipe.NoisePercent)
    addNoise(Counts, Recipe.NoisePercent, Recipe.Seed);
  C.Profile = Counts.text();
  // Without a profile the loader has no file to open.
  if (C.Profile.empty())
    C.Profile = cat("unrelated:1:1\n 1: 1\n",
                    Recipe.ByProbe ? " !CFGChecksum: 1\n" : "");
  return C;
}

} // namespace miscount
