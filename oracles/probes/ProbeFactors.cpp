#include "formats/ir/Discriminator.h"
#include "formats/ir/IRSyntax.h"
#include "oracles/CheckValues.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/loader/flow/FlowSolver.h"
#include "oracles/loader/flow/FlowStructure.h"
#include "oracles/probes/ProbeCatalog.h"
#include <cmath>

namespace miscount {

namespace {

/// The copies of one probe in one inline context.
struct Copies {
  /// The function that the probe is from, and the calls it is inlined at.
  std::string Owner, Context;
  /// The copy with the largest factor, and that factor.
  const ir::Instruction *Largest = nullptr;
  double LargestFactor = -1;
  uint32_t Id = 0;
  bool IsCall = false;
  unsigned Number = 0;
  double Sum = 0;
  bool SurelyRuns = false;
  /// The id, with the lines and functions that stand an odd number of times
  /// among the inlined calls. Probes that agree in this are easily confused.
  std::set<std::string> Likeness;

  /// Call factors are whole percents, rounded down.
  double tolerance() const { return IsCall ? 0.0101 * Number : 1e-4; }
  bool isUntouched() const { return Sum >= Number - 1e-6; }
};

} // namespace

/// The text of \p M with the whole factor on every probe. An update skips
/// probes of count zero, which can then be told by their whole factor.
static std::string withWholeFactors(const ir::Module &M) {
  ir::Edit Change(M.Text);
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        if (StringRef Factor = ir::probeFactorText(I); !Factor.empty())
          Change.replace(Factor, "-1");
  for (ir::NodeId Scope : M.nodesOfKind(ir::NodeKind::LexicalBlockFile))
    if (uint32_t Bits = M.discriminatorOf(Scope); callProbe(Bits))
      Change.replace(ir::discriminatorText(M, Scope),
                     cat(withProbePercent(Bits, 100)));
  return Change.apply();
}

/// For each block, a count that it has at least, going by the weights.
static std::vector<double> leastCounts(const ir::Module &M,
                                       const ir::Function &F) {
  std::vector<double> Counts(F.Blocks.size());
  Counts[0] = M.entryCount(F).value_or(0);
  // Whatever the weights, LLVM takes a path that cannot return for cold.
  FlowGraph Graph = FlowGraph::of(F);
  for (auto [Block, B] : llvm::enumerate(F.Blocks))
    if (B.Successors.empty() && B.terminator().Opcode != "ret")
      Graph.Successors[Block] = {unsigned(Block)};
  std::vector<unsigned> ToReturn = Graph.distancesToExit();
  for (auto [B, Count] : llvm::zip(F.Blocks, Counts)) {
    std::vector<uint64_t> Weights = M.branchWeights(B.terminator());
    if (B.Successors.size() == 1)
      Weights = {1};
    if (Weights.size() != B.Successors.size())
      continue;
    double Total = 0;
    for (uint64_t Weight : Weights)
      Total += Weight;
    for (auto [To, Weight] : llvm::zip(B.Successors, Weights))
      if (Weight && ToReturn[To] != FlowGraph::NoExit)
        Counts[To] = std::max(Counts[To], Count * Weight / Total);
  }
  return Counts;
}

static std::map<std::string, Copies> groupCopies(const ir::Module &M,
                                                 const ir::Function &F) {
  std::map<std::string, Copies> Groups;
  std::vector<double> Counts = leastCounts(M, F);
  for (auto [B, Count] : llvm::zip(F.Blocks, Counts))
    for (const ir::Instruction &I : B.Instructions) {
      std::optional<ir::BlockProbe> Block = I.blockProbe();
      // A probe whose id is no constant has no copies, and a rule of its own.
      if (Block ? !Block->Id : !I.isCall())
        continue;
      const ir::Location &At = M.location(I.Dbg);
      std::optional<CallProbe> Call =
          Block || At.empty() ? std::nullopt : callProbe(At[0].Discriminator);
      if (!Block && !Call)
        continue;
      std::string Key = Block ? cat(Block->Guid, " ", Block->Id)
                              : cat(At[0].Function, " ", Call->Id);
      for (size_t Depth = 1; Depth < At.size(); ++Depth)
        Key += cat(" @ ", At[Depth].Function, ":", At[Depth].Line, ":",
                   siteOf(At[Depth], true).Offset);
      Copies &Group = Groups[Key];
      Group.Id = Block ? Block->Id : Call->Id;
      Group.IsCall = !Block;
      if (Group.Number++ == 0) {
        Group.Owner = At.empty() ? F.Name : At[0].Function;
        for (size_t Depth = 1; Depth < At.size(); ++Depth)
          Group.Context +=
              cat(", inlined at ", At[Depth].Function, ":", At[Depth].Line);
        Group.Likeness = {cat("probe ", Group.Id)};
        for (const ir::Frame &Caller : llvm::drop_begin(At, !At.empty()))
          for (const std::string &Part : {cat(Caller.Line), Caller.Function})
            if (Part != "0" && !Group.Likeness.erase(Part))
              Group.Likeness.insert(Part);
      }
      double Factor = Block ? double(Block->Factor) / double(UINT64_MAX)
                            : Call->Percent / 100.0;
      Group.Sum += Factor;
      if (Factor > Group.LargestFactor) {
        Group.Largest = &I;
        Group.LargestFactor = Factor;
      }
      Group.SurelyRuns |= Count >= 10 && Count > Counts[0] / 1000;
    }
  return Groups;
}

/// Requires of the largest copy the share that it has among the copies.
static std::vector<std::string>
checksOfShare(const ir::Module &M, const ir::Function &F, const Copies &Group) {
  auto Between = [&](double Least, double Most) {
    return checksOfFactor(M, F, *Group.Largest, Least, Most);
  };
  if (Group.Number == 1)
    return Between(100, 100);
  // Factors that are all whole or all zero say nothing of the right shares.
  if (Group.isUntouched())
    return Between(0, 99);
  if (Group.Sum == 0)
    return Between(1, 100);
  double Share = 100 * Group.LargestFactor / Group.Sum;
  double Slack = Group.IsCall ? 1.01 * Group.Number / Group.Sum : 1;
  return Between(Share - Slack, Share + Slack);
}

static const Rule FactorSumRule("probe-identity", "factor-sum", Rule::Invariant,
                                "After pseudo-probe-update, the factors of a "
                                "probe's copies add up to one.");
static const Rule FactorSharedRule("probe-identity", "factor-shared",
                                   Rule::Invariant,
                                   "Probes of different inline contexts do not "
                                   "share one whole factor among them.");

void checkProbeFactors(Subject &Subj, const Run &Optimised, Verdict &Result) {
  Job Update{Job::Optimize, Job::Plain, {withWholeFactors(Optimised.module())}};
  Update.Passes = "pseudo-probe-update";
  const Run &Updated = Subj.S.run(Update);
  if (!Updated.finished())
    return;

  const ir::Module &M = Updated.module();
  for (const ir::Function &F : M.Functions) {
    if (F.Blocks.empty() || !M.entryCount(F).value_or(0))
      continue;
    std::map<std::string, Copies> Groups = groupCopies(M, F);
    std::map<std::set<std::string>, Copies> Alike;
    for (const auto &[Key, Group] : Groups) {
      Copies &All = Alike[Group.Likeness];
      All.IsCall |= Group.IsCall;
      All.Number += Group.Number;
      All.Sum += Group.Sum;
    }
    // LLVM never gives a block and a call one id, but edited IR may.
    std::map<std::string, std::set<bool>> KindsOfId;
    auto IdOf = [](const Copies &Group) {
      return cat(Group.Id, " ", Group.Owner, Group.Context);
    };
    for (const auto &[Key, Group] : Groups)
      KindsOfId[IdOf(Group)].insert(Group.IsCall);
    // A finding holds the whole module, so a function gets one of each sort.
    std::set<std::pair<bool, bool>> Reported;
    for (const auto &[Key, Group] : Groups) {
      if (KindsOfId[IdOf(Group)].size() > 1)
        continue;
      Result.check();
      if (std::abs(Group.Sum - 1) <= Group.tolerance())
        continue;
      // LLVM only approximates the frequencies in an irreducible loop.
      if (Group.isUntouched() &&
          !(Group.SurelyRuns && isReducible(FlowGraph::of(F))))
        continue;
      // If look-alike probes add up to a whole, LLVM took them for copies of
      // one probe, which is another bug than a wrong sum.
      const Copies &All = Alike[Group.Likeness];
      bool IsShared =
          Group.Sum < 1 && All.Number > Group.Number &&
          std::abs(All.Sum - std::round(All.Sum)) <= All.tolerance();
      if (!Reported.emplace(IsShared, Group.Sum < 1).second)
        continue;
      Result.report(inFunction(
          F.Name,
          {Finding::Bug,
           IsShared ? FactorSharedRule.name() : FactorSumRule.name(),
           "",
           explain(cat(Group.Number == 1 ? "the only copy"
                                         : cat("the ", Group.Number, " copies"),
                       " of ", Group.IsCall ? "call" : "block", " probe ",
                       Group.Id, " of ", Group.Owner, Group.Context,
                       Group.Context.empty() ? "" : ",", " in ", F.Name,
                       ", after pseudo-probe-update"),
                   Group.Number == 1 ? "a factor of 100%"
                                     : "factors that add up to 100%",
                   cat(std::lround(Group.Sum * 100), "%")),
           {Update, checksOfShare(M, F, Group)}},
          {100}, {uint64_t(Group.Sum * 100)}));
    }
  }
}

} // namespace miscount
