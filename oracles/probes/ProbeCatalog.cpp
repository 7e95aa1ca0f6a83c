#include "oracles/probes/ProbeCatalog.h"
#include "formats/ir/Discriminator.h"
#include "formats/ir/Suffixes.h"
#include "oracles/CheckLines.h"
#include "oracles/CheckValues.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "support/Assert.h"
#include "llvm/Support/MD5.h"

using llvm::MD5Hash;

namespace miscount {

static bool lacksLocations(const ir::Function *F) {
  return F && !F->Blocks.empty() && F->Subprogram == ir::NoNode;
}

/// Whether a pass may call \p Callee in the place of another function that \p M
/// only declares, as it calls fwrite for fprintf.
static bool mayReplaceLibraryCall(const ir::Module &M, StringRef Callee) {
  static constexpr StringRef Simpler =
      "bcmp calloc exp2 exp10 fputc fputs fwrite ldexp malloc memchr memcmp "
      "memcpy memmove memrchr memset putchar puts snprintf sprintf sqrt stpcpy "
      "strcat strchr strcmp strcpy strdup strlen strncmp strncpy strrchr "
      "vsnprintf vsprintf";
  // A function on doubles may be narrowed to its twin for floats.
  return !M.function(Callee) ||
         llvm::is_contained(llvm::split(Simpler, ' '), Callee) ||
         (Callee.ends_with("f") && M.function(Callee.drop_back()));
}

ProbeCatalog::ProbeCatalog(const ir::Module &Probed, bool WasInserted)
    : Probed(Probed), Descriptors(Probed.probeDescriptors()) {
  for (ir::NodeId Id : Probed.nodesOfKind(ir::NodeKind::Subprogram))
    PlainNames.insert(ir::field(Probed.node(Id), "name"));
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
        // Some of these become calls, which have no probe.
        if (StringRef(I.Callee).starts_with("llvm.coro.") && !At.empty())
          ProbesOfLine[{MD5Hash(At[0].Function), At[0].Line}].insert(0);
        // The outer frames are the calls that were inlined.
        for (size_t Depth = I.isCall() ? 0 : 1; Depth < At.size(); ++Depth) {
          // The module may hold outlined parts already.
          uint64_t Guid = ownerOf(At[Depth].Function);
          if (!WasInserted)
            UsedGuids.insert(Guid);
          uint32_t Id = siteOf(At[Depth], true).Offset;
          if (Id) {
            Calls[{Guid, Id}].insert(Depth ? At[Depth - 1].Function : I.Callee);
            Bases[{Guid, Id}].insert(baseInCallProbe(At[Depth].Discriminator));
          }
          ProbesOfLine[{Guid, At[Depth].Line}].insert(Id);
          // What is inlined from there comes to this line without a probe.
          if (!Depth &&
              (I.CallsPointer ? HasCodeWithoutLocations
                              : lacksLocations(Probed.function(I.Callee))))
            ProbesOfLine[{Guid, At[Depth].Line}].insert(0);
        }
      }
}

uint64_t ProbeCatalog::ownerOf(StringRef Function) const {
  for (StringRef Whole : cutsOf(Function))
    if (uint64_t Guid = MD5Hash(Whole); isExplained(Guid))
      return Guid;
  return MD5Hash(Function);
}

void ProbeCatalog::noteCopies(const ir::Module &Stage) {
  std::map<Key, uint32_t> Discriminators;
  for (const ir::Function &F : Stage.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        for (const ir::Frame &At : Stage.location(I.Dbg))
          if (std::optional<CallProbe> Probe = callProbe(At.Discriminator)) {
            uint64_t Guid = ownerOf(At.Function);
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
const Rule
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

static const Rule CallProbeChangedRule(
    "probe-identity", "call-probe-changed", Rule::Invariant,
    "A call probe keeps the base discriminator that it was given.");

/// Two calls merged into one have no single probe to keep.
bool ProbeCatalog::mayBeMerged(Key Line, StringRef Callee) const {
  auto Probes = ProbesOfLine.find(Line);
  if (Probes == ProbesOfLine.end())
    return Line.second == 0;
  // Only a call of a function with a body can bring in calls of others.
  auto MayLeadToCallee = [&](const std::string &Name) {
    const ir::Function *F = Probed.function(Name);
    return !F || !F->isDeclaration() || Name == Callee ||
           mayReplaceLibraryCall(Probed, Callee);
  };
  return Line.second == 0 || Probes->second.count(0) ||
         llvm::count_if(Probes->second, [&](uint32_t Id) {
           return llvm::any_of(Calls.at({Line.first, Id}), MayLeadToCallee);
         }) > 1;
}

bool ProbeCatalog::isSplitPart(const ir::Module &Later,
                               ir::NodeId Subprogram) const {
  // A part may keep the linkage name of its whole, for the sake of the GUID. A
  // clone has both names of its original.
  return !isExplained(MD5Hash(Later.subprogram(Subprogram).Function)) ||
         !PlainNames.count(ir::field(Later.node(Subprogram), "name"));
}

bool ProbeCatalog::callsSplitPart(const ir::Module &Later,
                                  const ir::Instruction &I,
                                  size_t Depth) const {
  if (Depth) {
    ir::NodeId Inlined = I.Dbg;
    while (--Depth)
      Inlined = Later.inlinedAt(Inlined);
    return isSplitPart(Later, Later.subprogramOf(Inlined));
  }
  const ir::Function *Callee = Later.function(I.Callee);
  return Callee && !Callee->isDeclaration() && !Probed.function(I.Callee) &&
         isSplitPart(Later, Callee->Subprogram);
}

StringRef ProbeCatalog::faultOfCall(const ir::Frame &Caller,
                                    StringRef Callee) const {
  uint64_t Guid = ownerOf(Caller.Function);
  std::optional<CallProbe> Probe = callProbe(Caller.Discriminator);
  if (!Probe) {
    if (mayBeMerged({Guid, Caller.Line}, Callee))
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
    if (Name.empty() || stemOf(Name) == stemOf(Callee) ||
        (!IsDefined && mayReplaceLibraryCall(Probed, Callee)) ||
        (F && Probed.subprogram(F->Subprogram).Function == Callee) ||
        (!F && !Descriptors.count(MD5Hash(Name))))
      return Bases.at({Guid, Probe->Id})
                     .count(baseInCallProbe(Caller.Discriminator))
                 ? ""
                 : CallProbeChangedRule.Name;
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
            (!Call.CallsPointer && stemOf(Call.Callee) != stemOf(Callee)))
          continue;
        std::optional<CallProbe> Now = callProbe(At[Depth].Discriminator);
        Right.push_back(
            cat(Now ? withProbePercent(Was[0].Discriminator, Now->Percent)
                    : Was[0].Discriminator));
      }
  std::vector<std::string> Checks = checksLeadingTo(F, I);
  // A fix may leave the call in another block, so the block is named only
  // where it tells the call from others.
  auto HasCall = [&](const ir::Block &B) {
    return llvm::any_of(B.Instructions, [&](const ir::Instruction &Other) {
      return Other.isCall() && Other.Callee == I.Callee;
    });
  };
  if (llvm::count_if(F.Blocks, HasCall) < 2)
    llvm::erase_if(Checks, [](StringRef Line) {
      return Line.starts_with("CHECK: {{^}}");
    });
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

const Rule BlockProbeInventedRule(
    "probe-identity", "block-probe-invented", Rule::Invariant,
    "A block has no probe that the freshly probed module lacks.");

unsigned ProbeCatalog::compare(const ir::Module &Later, const Job &Evidence,
                               Faults &Reported,
                               llvm::function_ref<void(Finding)> Report) const {
  unsigned Compared = 0;
  const Faults Earlier = Reported;
  std::set<std::tuple<const ir::Function *, StringRef, uint64_t>> InFunction;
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
          if (callProbe(At[Depth].Discriminator) ||
              !callsSplitPart(Later, I, Depth))
            Fault = faultOfCall(At[Depth],
                                Depth ? At[Depth - 1].Function : I.Callee);
        if (Fault.empty())
          continue;
        uint64_t Origin = Fault == BlockProbeInventedRule.Name
                              ? Probe->Guid
                              : ownerOf(At[Depth - 1].Function);
        // A fault that is new at this stage is told for each function.
        if (Earlier.count({Fault, Origin}) ||
            !InFunction.emplace(&F, Fault, Origin).second)
          continue;
        Reported.emplace(Fault, Origin);

        std::string Actual = Probe && Probe->Id && Probe->Guid
                                 ? "a probe that no block had"
                                 : "a probe whose id or GUID is no constant";
        std::vector<std::string> Checks;
        if (Fault != BlockProbeInventedRule.Name) {
          MISCOUNT_ASSERT(Depth > 0, "a call's fault comes from a frame");
          const ir::Frame &Caller = At[Depth - 1];
          std::optional<CallProbe> Carried = callProbe(Caller.Discriminator);
          Actual = !Carried ? cat("no call probe at line ", Caller.Line)
                            : cat("call probe ", Carried->Id, " of ",
                                  Caller.Function,
                                  Fault == CallProbeChangedRule.Name
                                      ? ", with another base discriminator"
                                      : ", which was not this call's");
          Checks = checksOfCall(Later, F, I, Depth - 1);
        } else {
          Checks = {checkForDefinition(F),
                    Probe->Id && Probe->Guid
                        ? cat("CHECK-NOT: @llvm.pseudoprobe(i64 ",
                              int64_t(Probe->Guid), ", i64 ", Probe->Id, ",")
                        : "CHECK-NOT: @llvm.pseudoprobe({{.*}}%",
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

} // namespace miscount
