#include "oracles/weights/flow/FlowModel.h"
#include "oracles/weights/Tolerance.h"

namespace miscount {

/// The solver works best near this size.
static constexpr double Norm = 1000;

void FlowModel::addFunction(const ir::Function &F) {
  SuccessorLists Successors;
  for (const ir::Block &B : F.Blocks)
    Successors.push_back(B.Successors);
  Flows.try_emplace(&F, Program, Successors);
}

void FlowModel::addSite(const WeightSite &Site, bool IsBound, bool IsInput) {
  const LinearSum &Reached = entered(*Site.Parent, Site.Block);
  auto RequireShare = [&](const LinearSum &Part, double Exact, Range Rounded) {
    requireShare(Program, Part, Reached,
                 IsExact ? Range{Exact, Exact} : Rounded);
  };
  if (Site.isTerminator() && Site.hasShares() && IsBound)
    for (unsigned Way = 0; Way < Site.ways(); ++Way)
      if (Site.ways() > 2 || Way == (Site.Weights[1] < Site.Weights[0]))
        RequireShare(way(Site, Way), shareOf(Site, Way),
                     roundedShareOf(Site, Way));
  // A branch on a constant keeps weights that no longer mean anything.
  if (Site.Kind == WeightSite::Branch &&
      (Site.Condition == "true" || Site.Condition == "false"))
    Program.require(way(Site, Site.Condition == "true"), {0, 0});
  if (Site.Kind != WeightSite::IndirectCall)
    return;

  LinearSum Known;
  for (const std::string &Name : Kept.Targets)
    Known.add(Targets[{&Site, guidOf(Name)}] = Program.addVariable());
  Program.requireAtMost(Known, Reached);
  // The value profiles that the pass leaves are checked against the flow.
  for (auto [Guid, Count] : Site.Targets)
    if (double Share = Count / Site.total();
        IsInput && Site.total() > 0 && target(Site, Guid))
      RequireShare(*target(Site, Guid), Share, {Share - 0.002, Share + 0.002});
}

/// The equations let flow circle in a loop that the weights never enter and
/// never leave, though such a loop does not run.
void FlowModel::requireIdleIfUnentered(const Side &Code, const SiteSet &Freed) {
  std::set<std::tuple<const ir::Function *, unsigned, unsigned>> Closed;
  for (const WeightSite &Site : Code.Sites)
    // Among large weights, a zero may be a count that was rounded down.
    if (Site.isTerminator() && Site.hasCondition() && Site.hasShares() &&
        !Freed.count(&Site) && onlyStatesRatio(Site))
      for (auto [Way, Weight] : llvm::enumerate(Site.Weights))
        if (!Weight)
          Closed.emplace(Site.Parent, Site.Block, Way);
  for (const ir::Function *F : Code.Functions) {
    std::vector<bool> IsEntered(F->Blocks.size());
    for (std::vector<unsigned> Left = {0}; !Left.empty();) {
      unsigned Block = Left.back();
      Left.pop_back();
      if (IsEntered[Block])
        continue;
      IsEntered[Block] = true;
      for (auto [Way, To] : llvm::enumerate(F->Blocks[Block].Successors))
        if (!Closed.count({F, Block, Way}))
          Left.push_back(To);
    }
    for (unsigned Block = 0; Block < F->Blocks.size(); ++Block)
      if (!IsEntered[Block])
        Program.require(entered(*F, Block), {0, 0});
  }
}

const LinearSum *FlowModel::target(const WeightSite &Call,
                                   uint64_t Guid) const {
  auto Found = Targets.find({&Call, Guid});
  return Found == Targets.end() ? nullptr : &Found->second;
}

LinearSum FlowModel::callsOf(StringRef Callee, const Side &Code) const {
  LinearSum Calls;
  for (const WeightSite &Site : Code.Sites)
    if (Site.Kind == WeightSite::Call && Site.I->Callee == Callee)
      Calls.add(entered(*Site.Parent, Site.Block));
    else if (Site.Kind == WeightSite::IndirectCall)
      if (const LinearSum *Called = target(Site, guidOf(Callee)))
        Calls.add(*Called);
  return Calls;
}

void FlowModel::addEntries(const Step &Judged) {
  const Side &Before = Judged.Before, &After = Judged.After;
  // Whatever calls a function from outside the step has not changed.
  std::map<std::string, LinearSum> FromOutside;
  for (const ir::Function *F : Before.Functions) {
    if (After.function(F->Name))
      FromOutside[F->Name] = Program.addVariable();
    double Slack = IsExact ? 0 : 1;
    if (std::optional<uint64_t> Count = Before.M->entryCount(*F);
        Count && HasEntryCounts)
      Program.require(entered(*F),
                      {(*Count * (1 - Slack / 1000) - Slack) / Unit,
                       (*Count * (1 + Slack / 1000) + Slack) / Unit});
    else if (!HasEntryCounts && After.function(F->Name) &&
             (Before.Functions.size() == 1 ||
              callsOf(F->Name, Before).Terms.empty()))
      Program.require(FromOutside[F->Name], {Norm, Norm});
  }
  for (const Side *Code : {&Before, &After})
    for (const ir::Function *F : Code->Functions)
      Program.requireEqual(entered(*F),
                           FromOutside[F->Name] + callsOf(F->Name, *Code));
}

void FlowModel::addMark(Pair Mark) {
  Excess.add(addExcess(Program, Mark.Before, Mark.After,
                       IsExact ? 0 : RelativeSlack,
                       IsExact ? 0 : absoluteSlack(Entries) / Unit));
  MarkCounts.push_back(std::move(Mark));
}

FlowModel::FlowModel(const Step &Judged, const Marks &Kept,
                     const SiteSet &Freed, bool IsExact)
    : Kept(Kept), IsExact(IsExact) {
  const Side &Before = Judged.Before, &After = Judged.After;
  for (const ir::Function *F : Before.Functions)
    Entries = std::max<double>(Entries, Before.M->entryCount(*F).value_or(0));
  HasEntryCounts = Entries > 0;
  if (!HasEntryCounts)
    Entries = Norm;
  Unit = Entries / Norm;

  for (const Side *Code : {&Before, &After}) {
    for (const ir::Function *F : Code->Functions)
      addFunction(*F);
    for (const WeightSite &Site : Code->Sites)
      addSite(Site, !Freed.count(&Site), Code == &Before);
  }
  requireIdleIfUnentered(After, Freed);
  addEntries(Judged);
  for (const std::string &Name : Kept.Callees)
    addMark({cat("`", Name, "` ran "), "times", callsOf(Name, Before),
             callsOf(Name, After)});
  for (const std::string &Name : Kept.Entries)
    addMark({cat("`", Name, "` ran "), "times", entered(*Before.function(Name)),
             entered(*After.function(Name))});
  auto SumOf = [&](ArrayRef<BlockMark::Place> Places) {
    LinearSum Sum;
    for (auto [F, Block, Times] : Places)
      Sum.add(entered(*F, Block), Times);
    return Sum;
  };
  for (const BlockMark &Mark : Kept.Blocks)
    addMark({Mark.Subject, Mark.Unit, SumOf(Mark.Before), SumOf(Mark.After)});
}

std::optional<Range> FlowModel::countsOf(const LinearSum &Sum) const {
  LinearProgram Keeping = Program;
  Keeping.require(Excess, {0, 0.01});
  std::optional<Range> Found = Keeping.rangeOf(Sum);
  if (Found)
    Found = {Found->Least * Unit, Found->Most * Unit};
  return Found;
}

} // namespace miscount
