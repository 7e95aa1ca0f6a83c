// Compares the probes in the assembly with those in the IR.
#include "formats/ir/Discriminator.h"
#include "formats/ir/Suffixes.h"
#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"
#include "oracles/probes/ProbeCatalog.h"

namespace miscount {

static const Rule EmittedTooFewRule(
    "probe-identity", "emitted-too-few", Rule::Invariant,
    "A block probe is emitted if its machine block has code.");

/// LLVM drops only the probes of machine blocks that have no code.
static void checkNoneIsDropped(const Run &Compiled, Verdict &Result) {
  std::set<std::pair<uint64_t, uint32_t>> Emitted;
  for (const EmittedProbe &Probe : emittedProbes(Compiled.Seen.Output))
    Emitted.emplace(Probe.Guid, Probe.Id);

  auto IsEmitted = [&](const MachineInstruction &I) {
    return I.Kind != MachineInstruction::BlockProbe ||
           Emitted.count({I.ProbeGuid, I.ProbeId});
  };
  for (const MachineStep &Step : Compiled.Seen.MachineSteps)
    for (const MachineBlock &Block : Step.After) {
      auto Lost = llvm::find_if_not(Block.Instructions, IsEmitted);
      if (Step.FSPass == 4 && Lost != Block.Instructions.end() &&
          llvm::any_of(Block.Instructions,
                       [](const MachineInstruction &I) { return !I.IsPseudo; }))
        Result.report(inFunction(
            Step.Function,
            {Finding::Bug,
             EmittedTooFewRule.name(),
             "",
             explain(cat("probe ", Lost->ProbeId, " in ", Block.Name, " of ",
                         Step.Function),
                     "it is emitted, as its block has code", "it is not"),
             {Compiled.Asked,
              {cat("CHECK: .pseudoprobe ", Lost->ProbeGuid, " ", Lost->ProbeId,
                   " ")}}}));
    }
}

bool ProbeCatalog::isKnown(const EmittedProbe &Probe) const {
  Key ProbeKey{Probe.Guid, Probe.Id};
  bool IsKnown = Probe.IsBlock ? Blocks.count(ProbeKey) : Calls.count(ProbeKey);
  for (auto [Depth, Caller] : llvm::enumerate(Probe.Callers)) {
    // A merged call site has no probe, and is emitted as zero.
    auto Call = Calls.find(Caller);
    IsKnown &= Caller.second == 0 || Call != Calls.end();
    // The innermost callee may differ from the probe's, if it was merged.
    if (Call != Calls.end() && Depth + 1 < Probe.Callers.size())
      IsKnown &=
          llvm::any_of(Call->second, [&, Next = Probe.Callers[Depth + 1].first](
                                         const std::string &Callee) {
            // An alias goes by another name than the function behind it.
            bool IsAlias =
                !Probed.function(Callee) && !Descriptors.count(guidOf(Callee));
            return Callee.empty() || IsAlias || !Descriptors.count(Next) ||
                   stemOf(Descriptors.at(Next).Name) == stemOf(Callee);
          });
  }
  return IsKnown;
}

/// The callers of a probe, outermost first, and then the probe itself.
using InlineStack = std::vector<std::pair<uint64_t, uint32_t>>;

static InlineStack stackOf(const EmittedProbe &Probe) {
  InlineStack Stack = Probe.Callers;
  Stack.emplace_back(Probe.Guid, Probe.Id);
  return Stack;
}

static std::optional<std::set<InlineStack>> stacksEmittedBy(const Run &Done) {
  if (!Done.finished())
    return std::nullopt;
  std::set<InlineStack> Stacks;
  for (const EmittedProbe &Probe : emittedProbes(Done.Seen.Output))
    Stacks.insert(stackOf(Probe));
  return Stacks;
}

/// Any instruction may become a call, and so bring out the probe of its
/// location.
static std::set<InlineStack> stacksIn(const ir::Module &M,
                                      const ProbeCatalog &Catalog) {
  std::set<InlineStack> Stacks;
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions) {
        const ir::Location &At = M.location(I.Dbg);
        std::optional<ir::BlockProbe> Block = I.blockProbe();
        if (!Block && (At.empty() || !callProbe(At[0].Discriminator)))
          continue;
        InlineStack Stack;
        for (const ir::Frame &Frame : llvm::reverse(At))
          Stack.emplace_back(Catalog.ownerOf(Frame.Function),
                             siteOf(Frame, true).Offset);
        if (Block) {
          Stack.resize(std::max<size_t>(Stack.size(), 1));
          Stack.back() = {Block->Guid, Block->Id};
        }
        Stacks.insert(std::move(Stack));
      }
  return Stacks;
}

/// The call sites that appear if the discriminator of a call without a probe is
/// taken for one.
static std::set<InlineStack::value_type>
misreadCallSitesIn(const ir::Module &M, const ProbeCatalog &Catalog) {
  std::set<InlineStack::value_type> Sites;
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        for (auto [Depth, Frame] : llvm::enumerate(M.location(I.Dbg)))
          if (Depth && Frame.Discriminator > 7 &&
              !callProbe(Frame.Discriminator))
            Sites.emplace(Catalog.ownerOf(Frame.Function),
                          callProbe(Frame.Discriminator | 7)->Id);
  return Sites;
}

/// What has made a function that no descriptor names; empty if that is unclear.
static std::string originOf(const EmittedProbe &Probe, const ir::Module &M,
                            const ProbeCatalog &Catalog) {
  for (ir::NodeId Id : M.nodesOfKind(ir::NodeKind::Subprogram)) {
    std::string Name = M.subprogram(Id).Function;
    if (Catalog.ownerOf(Name) != guidOf(Name) &&
        llvm::is_contained(llvm::make_first_range(stackOf(Probe)),
                           guidOf(Name)))
      return llvm::is_contained({"resume", "destroy", "cleanup", "noalloc"},
                                StringRef(Name).rsplit('.').second)
                 ? "coroutine"
                 : "outlined";
  }
  return "";
}

static const Rule
    EmittedUnknownProbeRule("probe-identity", "emitted-unknown-probe",
                            Rule::Invariant,
                            "Each emitted probe, and each call that it is "
                            "inlined at, is one that the module had.");
static const Rule NoDescriptorRule("probe-identity", "no-descriptor",
                                   Rule::Invariant,
                                   "Each emitted GUID has a descriptor.");
static const Rule EmittedContextRule(
    "probe-identity", "emitted-context", Rule::Invariant,
    "Each emitted inline stack is one that the code generator was given.");

void ProbeCatalog::compareEmitted(Subject &Subj, const Faults &Earlier,
                                  Verdict &Result) const {
  // A probe whose id is no constant cannot be emitted in any right way.
  if (llvm::is_contained(llvm::make_first_range(Earlier),
                         BlockProbeInventedRule.Name))
    return;
  auto HadFault = [&](uint64_t Guid) {
    return llvm::is_contained(llvm::make_second_range(Earlier), Guid);
  };
  const Run &Compiled = runCodeGen(Subj.C, Subj.S);
  const ir::Module &M = runOptimizer(Subj.C, Subj.S).module();
  std::set<InlineStack> Stacks = stacksIn(M, *this);
  std::set<InlineStack::value_type> Misread = misreadCallSitesIn(M, *this);
  // Each rerun is made and read once, and only if a stack needs it.
  using Rerun = decltype(&runWithoutMerging);
  std::map<Rerun, std::optional<std::set<InlineStack>>> Emitted;
  auto IsGoneFrom = [&](Rerun Again, const InlineStack &Stack) {
    auto [Its, IsNew] = Emitted.try_emplace(Again);
    if (IsNew)
      Its->second = stacksEmittedBy(Again(Compiled, Subj.S));
    return Its->second && !Its->second->count(Stack);
  };

  checkNoneIsDropped(Compiled, Result);
  checkEmittedCalls(Subj, *this, Result);
  std::set<InlineStack> Judged;
  // A finding holds the whole module, so a function gets one of each sort.
  std::set<std::string> Reported;
  for (const EmittedProbe &Probe : emittedProbes(Compiled.Seen.Output)) {
    InlineStack Stack = stackOf(Probe);
    auto Guids = llvm::make_first_range(Stack);
    if (llvm::any_of(Guids, HadFault))
      continue;
    Result.check({Probe.Function.str()});
    auto Report = [&](const Rule &Broken, std::string Place, StringRef Actual) {
      if (!Reported.insert(cat(Probe.Function, " ", Broken.Name, " ", Place))
               .second)
        return;
      Result.report(inFunction(
          Probe.Function,
          {Finding::Bug,
           Broken.name(),
           std::move(Place),
           explain(cat(".pseudoprobe ", Probe.Text),
                   "probes, GUIDs and inline stacks that the module has",
                   Actual),
           {Compiled.Asked,
            {"CHECK-NOT: .pseudoprobe " + literalPattern(Probe.Text)}}}));
    };
    if (!Judged.insert(Stack).second)
      continue;
    if (!llvm::all_of(Guids, [&](uint64_t Guid) { return isExplained(Guid); }))
      Report(NoDescriptorRule, originOf(Probe, M, *this),
             "a GUID without a descriptor");
    else if (!Stacks.count(Stack) &&
             llvm::any_of(Probe.Callers, [&](const auto &Caller) {
               return Misread.count(Caller);
             }))
      Report(EmittedUnknownProbeRule, "unprobed-call",
             "it is inlined at a probe, where the IR has a call without one");
    else if (!isKnown(Probe))
      Report(EmittedUnknownProbeRule, "",
             "a probe or an inline context that it never had");
    // A pass over IR may merge call sites, as it may before code generation.
    else if (!Stacks.count(Stack) &&
             !IsGoneFrom(runWithoutLateSimplifyCFG, Stack))
      Report(EmittedContextRule,
             IsGoneFrom(runWithoutMerging, Stack) ? "tail-merging" : "",
             "an inline stack that this probe does not have in the IR");
  }
}

} // namespace miscount
