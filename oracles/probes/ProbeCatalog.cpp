#include "oracles/probes/ProbeCatalog.h"
#include "formats/ir/Discriminator.h"
#include "oracles/CheckLines.h"
#include "oracles/CheckValues.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/probes/EmittedProbes.h"
#include "support/Assert.h"
#include "llvm/Support/MD5.h"

using llvm::MD5Hash;

namespace miscount {

/// Passes clone functions under names such as "f.specialized.1".
static std::string stem(StringRef Name) { return Name.split('.').first.str(); }

static bool lacksLocations(const ir::Function *F) {
  return F && !F->Blocks.empty() && F->Subprogram == ir::NoNode;
}

ProbeCatalog::ProbeCatalog(const ir::Module &Probed, bool WasInserted)
    : Probed(Probed), Descriptors(Probed.probeDescriptors()) {
  bool HasCodeWithoutLocations =
      llvm::any_of(Probed.Functions,
                   [](const ir::Function &F) { return lacksLocations(&F); });
  for (const ir::Function &F : Probed.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions) {
        if (std::optional<ir::BlockProbe> Probe = I.blockProbe()) {
          Blocks.insert({Probe->Guid, Probe->Id});
          if (!WasInserted)
            UsedGuids.insert(Probe->Guid);
        }
        const ir::Location &At = Probed.location(I.Dbg);
        // The outer frames are the calls that were inlined.
        for (size_t Depth = I.isCall() ? 0 : 1; Depth < At.size(); ++Depth) {
          uint64_t Guid = MD5Hash(At[Depth].Function);
          if (!WasInserted)
            UsedGuids.insert(Guid);
          uint32_t Id = siteOf(At[Depth], true).Offset;
          if (Id)
            Calls[{Guid, Id}].insert(Depth ? At[Depth - 1].Function : I.Callee);
          ProbesOfLine[{Guid, At[Depth].Line}].insert(Id);
          // What is inlined from there comes to this line without a probe.
          if (!Depth &&
              (I.CallsPointer ? HasCodeWithoutLocations
                              : lacksLocations(Probed.function(I.Callee))))
            ProbesOfLine[{Guid, At[Depth].Line}].insert(0);
        }
      }
}

void ProbeCatalog::noteCopies(const ir::Module &Stage) {
  std::map<Key, uint32_t> Discriminators;
  for (const ir::Function &F : Stage.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        for (const ir::Frame &At : Stage.location(I.Dbg))
          if (std::optional<CallProbe> Probe = callProbe(At.Discriminator)) {
            uint64_t Guid = MD5Hash(At.Function);
            if (Discriminators.try_emplace({Guid, Probe->Id}, At.Discriminator)
                    .first->second != At.Discriminator)
              LinesWithUnequalCopies.insert({Guid, At.Line});
          }
}

static const Rule RejoinedCallProbeRule(
    "probe-identity", "rejoined-call-probe", Rule::Mirror,
    "A notice: copies of one call with unequal shares have different "
    "discriminators, so the call that they are merged into has no probe.",
    "DILocation::getMergedLocation");
static const Rule
    CallProbeLostRule("probe-identity", "call-probe-lost", Rule::Invariant,
                      "A call keeps its probe, unless two calls were merged.");
static const Rule CallProbeInventedRule(
    "probe-identity", "call-probe-invented", Rule::Invariant,
    "A call has no probe that the freshly probed module lacks.");
const Rule CallProbeInheritedRule(
    "probe-identity", "call-probe-inherited", Rule::Invariant,
    "A call inlined from code without locations does not take the probe of the "
    "call that brought it in.");
static const Rule
    CallProbeOfAnotherCallRule("probe-identity", "call-probe-of-another-call",
                               Rule::Invariant,
                               "A call does not take another call's probe.");

StringRef ProbeCatalog::faultOfCall(const ir::Frame &Caller,
                                    StringRef Callee) const {
  uint64_t Guid = MD5Hash(Caller.Function);
  std::optional<CallProbe> Probe = callProbe(Caller.Discriminator);
  // Two calls merged into one have no single probe to keep.
  if (!Probe) {
    auto Line = ProbesOfLine.find({Guid, Caller.Line});
    bool MayBeMerged = Caller.Line == 0 ||
                       (Line != ProbesOfLine.end() &&
                        (Line->second.size() > 1 || Line->second.count(0)));
    if (MayBeMerged)
      return "";
    return LinesWithUnequalCopies.count({Guid, Caller.Line})
               ? RejoinedCallProbeRule.Name
               : CallProbeLostRule.Name;
  }
  auto Original = Calls.find({Guid, Probe->Id});
  if (Original == Calls.end())
    return CallProbeInventedRule.Name;
  bool CalledCodeWithoutLocations = false;
  for (const std::string &Name : Original->second) {
    const ir::Function *F = Probed.function(Name);
    bool IsDefined = F && !F->Blocks.empty();
    // An indirect call may be promoted, and a library call replaced.
    if (Name.empty() || stem(Name) == stem(Callee) ||
        (!IsDefined && !Probed.function(Callee)) ||
        (F && Probed.subprogram(F->Subprogram).Function == Callee) ||
        (!F && !Descriptors.count(MD5Hash(Name))))
      return "";
    CalledCodeWithoutLocations |= lacksLocations(F);
  }
  return CalledCodeWithoutLocations ? CallProbeInheritedRule.Name
                                    : CallProbeOfAnotherCallRule.Name;
}

std::vector<std::string> ProbeCatalog::checksOfCall(const ir::Module &M,
                                                    const ir::Function &F,
                                                    const ir::Instruction &I,
                                                    size_t Depth) const {
  const ir::Location &At = M.location(I.Dbg);
  StringRef Callee = Depth ? At[Depth - 1].Function : I.Callee;
  std::vector<std::string> Right;
  for (const ir::Function &Original : Probed.Functions)
    for (const ir::Block &B : Original.Blocks)
      for (const ir::Instruction &Call : B.Instructions) {
        const ir::Location &Was = Probed.location(Call.Dbg);
        if (!Call.isCall() || Was.empty() || !callProbe(Was[0].Discriminator) ||
            Was[0].Function != At[Depth].Function ||
            Was[0].Line != At[Depth].Line ||
            (!Call.CallsPointer && stem(Call.Callee) != stem(Callee)))
          continue;
        std::optional<CallProbe> Now = callProbe(At[Depth].Discriminator);
        Right.push_back(
            cat(Now ? withProbePercent(Was[0].Discriminator, Now->Percent)
                    : Was[0].Discriminator));
      }
  std::vector<std::string> Checks = checksLeadingTo(F, I);
  // A fix may leave the call in another block.
  llvm::erase_if(
      Checks, [](StringRef Line) { return Line.starts_with("CHECK: {{^}}"); });
  // A probe's discriminator has nine digits or more.
  StringRef NoProbe =
      R"({{(DISubprogram[(]|DILexicalBlock[(]|discriminator: [0-9]{1,6}[)])}})";
  bool HasProbe = callProbe(At[Depth].Discriminator).has_value();
  llvm::append_range(
      Checks, checksOfScope(!Right.empty() ? cat("discriminator: {{(",
                                                 llvm::join(Right, "|"), ")}})")
                            : HasProbe     ? NoProbe.str()
                                           : "discriminator: {{[0-9]{7,}[)]}}",
                            Depth));
  return Checks;
}

static const Rule BlockProbeInventedRule(
    "probe-identity", "block-probe-invented", Rule::Invariant,
    "A block has no probe that the freshly probed module lacks.");

unsigned ProbeCatalog::compare(const ir::Module &Later, const Job &Evidence,
                               Faults &Reported,
                               llvm::function_ref<void(Finding)> Report) const {
  unsigned Compared = 0;
  for (const ir::Function &F : Later.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions) {
        std::optional<ir::BlockProbe> Probe = I.blockProbe();
        if (!Probe && !I.isCall())
          continue;
        ++Compared;
        const ir::Location &At = Later.location(I.Dbg);
        StringRef Fault;
        size_t Depth = Probe ? 1 : 0;
        if (Probe && !Blocks.count({Probe->Guid, Probe->Id}))
          Fault = BlockProbeInventedRule.Name;
        for (; Fault.empty() && Depth < At.size(); ++Depth)
          Fault =
              faultOfCall(At[Depth], Depth ? At[Depth - 1].Function : I.Callee);
        if (Fault.empty())
          continue;
        uint64_t Origin = Fault == BlockProbeInventedRule.Name
                              ? Probe->Guid
                              : MD5Hash(At[Depth - 1].Function);
        if (!Reported.emplace(Fault, Origin).second)
          continue;

        std::string Actual = "a probe that no block had";
        std::vector<std::string> Checks;
        if (Fault != BlockProbeInventedRule.Name) {
          MISCOUNT_ASSERT(Depth > 0, "a call's fault comes from a frame");
          const ir::Frame &Caller = At[Depth - 1];
          std::optional<CallProbe> Carried = callProbe(Caller.Discriminator);
          Actual = !Carried
                       ? cat("no call probe at line ", Caller.Line)
                       : cat("call probe ", Carried->Id, " of ",
                             Caller.Function, ", which was not this call's");
          Checks = checksOfCall(Later, F, I, Depth - 1);
        } else {
          Checks = {checkForDefinition(F),
                    cat("CHECK-NOT: @llvm.pseudoprobe(i64 ",
                        int64_t(Probe->Guid), ", i64 ", Probe->Id, ","),
                    "CHECK: {{^[}]}}"};
        }
        Report(inFunction(
            F.Name,
            {Fault == RejoinedCallProbeRule.Name ? Finding::Notice
                                                 : Finding::Bug,
             Fault.str(),
             "",
             explain(cat("'", I.Operation.trim(), "' in ", F.Name),
                     Fault == CallProbeInheritedRule.Name
                         ? "no probe, as it had none before it was inlined"
                         : "it keeps its own probe and inline context",
                     Actual),
             {Evidence, Checks}}));
      }
  return Compared;
}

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

static const Rule EmittedUnknownProbeRule(
    "probe-identity", "emitted-unknown-probe", Rule::Invariant,
    "Each emitted probe and inline context is one that the module had.");
static const Rule NoDescriptorRule("probe-identity", "no-descriptor",
                                   Rule::Invariant,
                                   "Each emitted GUID has a descriptor.");

void ProbeCatalog::compareEmitted(const Run &Compiled, const Faults &Earlier,
                                  Verdict &Result) const {
  // A probe whose id is no constant cannot be emitted in any right way.
  if (llvm::is_contained(llvm::make_first_range(Earlier),
                         BlockProbeInventedRule.Name))
    return;
  auto HadFault = [&](uint64_t Guid) {
    return llvm::is_contained(llvm::make_second_range(Earlier), Guid);
  };
  checkNoneIsDropped(Compiled, Result);
  for (const EmittedProbe &Probe : emittedProbes(Compiled.Seen.Output)) {
    if (HadFault(Probe.Guid) ||
        llvm::any_of(llvm::make_first_range(Probe.Callers), HadFault))
      continue;
    ++Result.Checked;
    Key ProbeKey{Probe.Guid, Probe.Id};
    // A GUID that the input used without describing it is the input's fault.
    auto IsExplained = [&](uint64_t Guid) {
      return Descriptors.count(Guid) || UsedGuids.count(Guid);
    };
    bool IsDescribed =
        IsExplained(Probe.Guid) &&
        llvm::all_of(llvm::make_first_range(Probe.Callers), IsExplained);
    bool IsKnown =
        Probe.IsBlock ? Blocks.count(ProbeKey) : Calls.count(ProbeKey);
    for (auto [Depth, Caller] : llvm::enumerate(Probe.Callers)) {
      // A merged call site has no probe, and is emitted as zero.
      auto Call = Calls.find(Caller);
      IsKnown &= Caller.second == 0 || Call != Calls.end();
      // The innermost callee may differ from the probe's, if it was merged.
      if (Call != Calls.end() && Depth + 1 < Probe.Callers.size())
        IsKnown &= llvm::any_of(
            Call->second, [&, Next = Probe.Callers[Depth + 1].first](
                              const std::string &Callee) {
              return Callee.empty() || !Descriptors.count(Next) ||
                     stem(Descriptors.at(Next).Name) == stem(Callee);
            });
    }
    if (!IsDescribed || !IsKnown)
      Result.report(inFunction(
          Probe.Function,
          {Finding::Bug,
           IsDescribed ? EmittedUnknownProbeRule.name()
                       : NoDescriptorRule.name(),
           "",
           explain(cat(".pseudoprobe ", Probe.Text),
                   "probes and GUIDs that the module has",
                   IsDescribed
                       ? "a probe or an inline context that it never had"
                       : "a GUID without a descriptor"),
           {Compiled.Asked,
            {"CHECK-NOT: .pseudoprobe " + literalPattern(Probe.Text)}}}));
  }
}

} // namespace miscount
