#include "formats/ir/Discriminator.h"
#include "harness/Complete.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/loader/LoaderPins.h"
#include "oracles/loader/ProfileShape.h"
#include "oracles/loader/TrueFlow.h"
#include "oracles/loader/flow/Heuristics.h"
#include "oracles/loader/machine/MachineChecks.h"
#include "llvm/Support/MD5.h"
#include <cmath>

namespace miscount {

/// What the profile says of each block. Absent if that is unclear.
static std::optional<std::vector<MaybeCount>>
blockCounts(const MachineStep &Step, const Samples &FunctionSamples,
            bool SkipsMeta) {
  std::vector<MaybeCount> Counts;
  for (const MachineBlock &Block : Step.Before) {
    MaybeCount &Count = Counts.emplace_back();
    for (const MachineInstruction &I : Block.Instructions) {
      std::vector<ContextFrame> Path =
          profilePathOf(I, FunctionSamples.Checksum);
      if (Path.empty() && I.isProbe() && FunctionSamples.Checksum)
        return std::nullopt;
      if (Path.empty() || (SkipsMeta && I.Kind == MachineInstruction::Meta))
        continue;
      const Samples *Context = &FunctionSamples;
      for (size_t Depth = 1; Context && Depth < Path.size(); ++Depth)
        Context = Context->findInlinee(Path[Depth - 1].CallSite,
                                       Path[Depth].Function);
      if (!Context && FunctionSamples.Checksum)
        return std::nullopt;
      if (Context && Context->Body.count(Path.back().CallSite))
        Count = std::max(Count.value_or(0),
                         Context->Body.at(Path.back().CallSite).Count);
    }
  }
  return Counts;
}

/// The option reaches the IR loader too, so it is pinned only where both
/// loaders go without profi.
static StringRef defaultUseOfProfiInMIR(Subject &Subj) {
  return defaultUseOfProfi(Subj) == "false" ? "false" : "";
}

static constexpr Pin MIRProfiPin{UseProfiPin.Option, "",
                                 defaultUseOfProfiInMIR};
static constexpr Pin ImprovedFSPin{"improved-fs-discriminator", "false"};

static const Rule
    MachineProbabilityRule("true-counts", "machine-probability", Rule::Mirror,
                           "After a MIR loader, an edge's probability is its "
                           "share of its block's count in the training run.",
                           "MIRProfileLoader::setBranchProbs",
                           {MIRProfiPin, ImprovedFSPin, IterationsPin});

static void checkStep(const Run &Compiled, const MachineStep &Step,
                      const Samples &FunctionSamples, Verdict &Result) {
  const FlagList &Flags = Compiled.Asked.Flags;
  bool Profi = Flags.isOn("sample-profile-use-profi");
  auto Counts = blockCounts(Step, FunctionSamples, ImprovedFSPin.isOnIn(Flags));
  if (!Counts)
    return;
  auto Truth = TrueFlow::solve(flowGraphOf(Step.Before), *Counts,
                               FunctionSamples, Profi);
  std::optional<HeuristicReach> Reach;
  bool HasNotice = false;
  for (unsigned Block = 0; Truth && Block < Step.After.size(); ++Block) {
    const std::vector<uint32_t> &Actual = Step.After[Block].Probabilities;
    uint64_t Count = *Truth->Counts.Blocks[Block];
    if (Actual.size() < 2 || Count <= Truth->Slack)
      continue;
    Result.check({Step.Function});
    constexpr double One = 1u << 31;
    double Tolerance = 1e-6 + 2.0 * Truth->Slack / Count;
    std::vector<uint32_t> Expected;
    bool IsRight = true;
    for (auto [Edge, Probability] :
         llvm::zip(Truth->Counts.Edges[Block], Actual)) {
      Expected.push_back(double(*Edge) / Count * One);
      IsRight &=
          std::abs(double(Expected.back()) - Probability) <= Tolerance * One;
    }
    if (IsRight)
      continue;
    if (!Reach)
      Reach.emplace(*Truth, Profi, nullptr);
    StringRef Heuristic = Reach->onEdgesFrom(Block).Notice;
    if (!Heuristic.empty() && std::exchange(HasNotice, true))
      continue;
    Result.report(inFunction(
        Step.Function,
        {Heuristic.empty() ? Finding::Bug : Finding::Notice,
         Heuristic.empty() ? MachineProbabilityRule.name() : Heuristic.str(),
         Profi && Heuristic.empty() ? "profi" : "",
         explain(whereInLoader(Step, Block), percentages(Expected),
                 percentages(Actual)),
         loaderWitness(Compiled, Step, Block, Expected)},
        {Expected.begin(), Expected.end()}, {Actual.begin(), Actual.end()}));
    if (Heuristic.empty())
      return;
  }
}

static void checkStaleStep(const Run &Compiled, const MachineStep &Step,
                           Verdict &Result) {
  for (auto [Block, Before, After] : llvm::enumerate(Step.Before, Step.After))
    if (Before.Probabilities != After.Probabilities)
      return Result.report(inFunction(
          Step.Function,
          {Finding::Bug, StaleSamplesRule.name(), "machine",
           explain(whereInLoader(Step, Block),
                   percentages(Before.Probabilities) +
                       ", as the checksum has changed",
                   percentages(After.Probabilities)),
           loaderWitness(Compiled, Step, Block, Before.Probabilities)},
          {Before.Probabilities.begin(), Before.Probabilities.end()},
          {After.Probabilities.begin(), After.Probabilities.end()}));
}

void checkMachineCounts(Subject &Subj, Verdict &Result) {
  const ProfileView *View = Subj.profile();
  if (!View || !View->Encoding.FlowSensitive || Subj.C.IsMIR ||
      View->Counts.isContextSensitive() || !Subj.C.Remapping.empty())
    return;
  const Run &Compiled = runCodeGen(Subj.C, Subj.S);
  StringRef Unwatched = Compiled.Seen.WhyUnwatched;
  Result.Reason =
      Unwatched.empty()
          ? "the profile determines no function's counts"
          : cat("llc does not show FS discriminators, and ", Unwatched);
  if (!Unwatched.empty() || !Compiled.finished())
    return;

  const ir::Module &M = runOptimizer(Subj.C, Subj.S).module();
  auto Descriptors = M.probeDescriptors();
  std::map<unsigned, SamplesByName> AsReadByPass;
  for (const MachineStep &Step : Compiled.Seen.MachineSteps) {
    const ir::Function *F = M.function(Step.Function);
    if (!Step.IsLoader || !F || !M.subprogram(F->Subprogram).FunctionLine)
      continue;
    SamplesByName &Roots = AsReadByPass[Step.FSPass];
    if (Roots.empty())
      Roots = nestContexts(View->Counts, bitsUpToFSPass(Step.FSPass));
    auto Root = Roots.find(profileNameOf(*F));
    if (Root == Roots.end() || !Root->second.Total ||
        F->hasAttribute("profile-checksum-mismatch"))
      continue;
    uint64_t Checksum = Descriptors[llvm::MD5Hash(Root->first)].Checksum;
    if (Root->second.Checksum == Checksum)
      checkStep(Compiled, Step, Root->second, Result);
    else if (Root->second.Checksum && Checksum && isSurelyVisited(*F))
      checkStaleStep(Compiled, Step, Result);
  }
}

} // namespace miscount
