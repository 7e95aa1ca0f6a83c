#include "oracles/weights/Mixtures.h"
#include "oracles/weights/Tolerance.h"

namespace miscount {

/// The solver works best near this size, so the entries are brought to it.
static constexpr double Norm = 1000;

LinearSum Mixtures::sumOf(Event Counted, size_t Module) const {
  LinearSum Sum;
  for (auto [Variable, Run] : llvm::enumerate(Runs.Executed.Runs))
    if (double Count = Counted.in(Run.Counts[Module]))
      Sum.Terms.emplace_back(Variable, Count);
  return Sum;
}

void Mixtures::requireProfile() {
  const SiteCounts &Index = *Runs.Before;
  auto RequireShare = [&](const LinearSum &Part, const LinearSum &Whole,
                          Range Share) {
    if (Share.Least > 0)
      Unscaled.requireAtMost(Share.Least * Whole, Part);
    Unscaled.requireAtMost(Part, Share.Most * Whole);
  };
  for (const WeightSite &Site : Before.Sites) {
    if (Site.Weights.empty() || Site.IsGuess)
      continue;
    LinearSum Reached = sumOf(Index.reached(Site), 0);
    // Two ways say the same twice, and the rarer says it more exactly.
    for (unsigned Way = 0;
         !Site.isCall() && Site.total() > 0 && Way < Site.ways(); ++Way)
      if (Site.ways() > 2 || Way == (Site.Weights[1] < Site.Weights[0]))
        RequireShare(sumOf(Index.way(Site, Way), 0), Reached,
                     roundedShareOf(Site, Way));
    for (auto [Guid, Count] : Site.Targets)
      for (auto [Callee, Called] : Index.targets(Site))
        if (double Share = Count / Site.total();
            guidOf(Callee) == Guid && Site.total() > 0)
          RequireShare(sumOf(Called, 0), Reached,
                       {Share - 0.002, Share + 0.002});
  }

  for (const ir::Function *F : Before.Functions)
    Entries = std::max<double>(Entries, Before.M->entryCount(*F).value_or(0));
  for (const ir::Function *F : Before.Functions)
    if (std::optional<uint64_t> Count = Before.M->entryCount(*F);
        Count && Entries)
      RequireShare(sumOf(Index.entered(*F), 0), Scale,
                   {(*Count * 0.999 - 1) / Entries * Norm,
                    (*Count * 1.001 + 1) / Entries * Norm});
  if (Entries > 1)
    return;
  Entries = std::max(Entries, 1.0);
  LinearSum All;
  for (unsigned Variable = 0; Variable < Runs.Executed.Runs.size(); ++Variable)
    All.Terms.emplace_back(Variable, 1);
  Unscaled.requireEqual(All, Norm * Scale);
}

Mixtures::Mixtures(const Side &Before, const StepRuns &Runs)
    : Before(Before), Runs(Runs) {
  if (!Runs.WhyNone.empty()) {
    WhyUnreal = "the function is not executed, as " + Runs.WhyNone;
    return;
  }
  for (size_t Run = 0; Run < Runs.Executed.Runs.size(); ++Run)
    Unscaled.addVariable();
  Scale = Unscaled.addVariable();
  requireProfile();
  LinearProgram::Solution Found = atScale().minimize();
  if (Found) {
    Given = mixedCounts(Runs.Executed, 0, repeatsIn(Found));
    Example = mixedCounts(Runs.Executed, 1, repeatsIn(Found));
    return;
  }
  if (Found.Kind == LinearProgram::Solution::Failed)
    WhyUnreal = "the solver cannot tell";
  else if (Runs.Executed.WhySampled.empty())
    WhyUnreal = "no run gives the weights that the pass was given";
  else
    WhyUnreal =
        "no run was found that gives the weights that the pass was given";
}

LinearProgram Mixtures::atScale() const {
  LinearProgram Program = Unscaled;
  Program.require(Scale, {1, 1});
  return Program;
}

std::vector<double>
Mixtures::repeatsIn(const LinearProgram::Solution &Found) const {
  std::vector<double> Repeats = Found.Values;
  Repeats.resize(Runs.Executed.Runs.size());
  for (double &Times : Repeats)
    Times *= Entries / Norm;
  return Repeats;
}

/// Whether \p Run makes a call that the counts say was never made.
static bool isRuledOut(const CountedRun &Run, const Side &Before,
                       const SiteCounts &Index) {
  return llvm::any_of(Before.Sites, [&](const WeightSite &Call) {
    if (!Call.isCall() || Call.Weights.empty())
      return false;
    double Unlisted = Index.reached(Call).in(Run.Counts[0]);
    for (auto [Callee, Called] : Index.targets(Call))
      if (Call.listedCount(guidOf(Callee)))
        Unlisted -= Called.in(Run.Counts[0]);
    return Unlisted > 0 && Call.unlistedCount() == 0;
  });
}

std::optional<std::vector<double>> Mixtures::anyOther(Random &Rng) const {
  LinearSum Cost;
  for (unsigned Variable = 0; Variable < Runs.Executed.Runs.size(); ++Variable)
    Cost.Terms.emplace_back(Variable, 1 << Rng.below(10));
  LinearProgram Program = atScale();
  auto RequireCount = [&](Event Counted, double Count) {
    Program.require(sumOf(Counted, 0), {(Count * 0.999 - 1) / Entries * Norm,
                                        (Count * 1.001 + 1) / Entries * Norm});
  };
  for (const WeightSite &Call : Before.Sites) {
    if (Call.isCall() && !Call.Weights.empty() && Call.total() != UINT32_MAX)
      RequireCount(Runs.Before->reached(Call), Call.total());
    for (auto [Guid, Count] : Call.Targets)
      for (auto [Callee, Called] : Runs.Before->targets(Call))
        if (guidOf(Callee) == Guid)
          RequireCount(Called, Count);
  }
  std::vector<unsigned> RuledOut;
  for (auto [Variable, Run] : llvm::enumerate(Runs.Executed.Runs))
    if (isRuledOut(Run, Before, *Runs.Before))
      RuledOut.push_back(Variable);
  LinearSum Banned;
  for (unsigned Variable : RuledOut)
    Banned.Terms.emplace_back(Variable, 1);
  Program.require(Banned, {0, 0});
  LinearProgram::Solution Found = Program.minimize(Cost);
  if (!Found)
    return std::nullopt;
  // What the solver takes for zero is several runs once it is scaled up.
  for (unsigned Variable : RuledOut)
    Found.Values[Variable] = 0;
  return repeatsIn(Found);
}

LinearSum Mixtures::addMisses(const WeightSite &Decision,
                              LinearProgram &Program) const {
  LinearSum Misses = Program.addVariable();
  LinearSum Reached = sumOf(Runs.After->reached(Decision), 1);
  for (unsigned Way = 0; Way < Decision.ways(); ++Way) {
    LinearSum Taken = sumOf(Runs.After->way(Decision, Way), 1);
    Range Share = toleratedShareOf(Decision, Way);
    Program.requireAtMost(Taken, Share.Most * Reached + Misses);
    if (Decision.ways() > 2)
      Program.requireAtMost(Share.Least * Reached, Taken + Misses);
  }
  return Misses;
}

bool Mixtures::allows(const WeightSite &Decision) const {
  double Reached = Runs.After->reached(Decision).in(Example);
  if (llvm::all_of(llvm::seq(0u, Decision.ways()), [&](unsigned Way) {
        double Taken = Runs.After->way(Decision, Way).in(Example);
        Range Share = toleratedShareOf(Decision, Way);
        return Share.Least * Reached <= Taken && Taken <= Share.Most * Reached;
      }))
    return true;
  LinearProgram Program = atScale();
  LinearSum Misses = addMisses(Decision, Program);
  return canAvoid(Misses, Program);
}

bool Mixtures::allowsByBlock(const WeightSite &Switch) const {
  std::map<unsigned, std::pair<LinearSum, double>> ByBlock;
  for (auto [Way, To] :
       llvm::enumerate(Switch.Parent->Blocks[Switch.Block].Successors)) {
    ByBlock[To].first.add(sumOf(Runs.After->way(Switch, Way), 1));
    ByBlock[To].second += toleratedShareOf(Switch, Way).Most;
  }
  LinearProgram Program = atScale();
  LinearSum Misses = Program.addVariable();
  LinearSum Reached = sumOf(Runs.After->reached(Switch), 1);
  for (const auto &[Taken, Most] : llvm::make_second_range(ByBlock))
    Program.requireAtMost(Taken, Most * Reached + Misses);
  return canAvoid(Misses, Program);
}

bool Mixtures::canAvoid(const LinearSum &Misses,
                        const LinearProgram &Program) const {
  LinearProgram::Solution Best = Program.minimize(Misses);
  // Rounding may put a few runs anywhere.
  return !Best || Misses.at(Best.Values) <=
                      Norm * (0.0005 + (Entries > 1 ? 2 / Entries : 0));
}

std::optional<Range> Mixtures::sharesOf(const WeightSite &Decision,
                                        unsigned Way) const {
  // In the multiple that reaches it once, a count is a share.
  LinearProgram Program = Unscaled;
  Program.require(sumOf(Runs.After->reached(Decision), 1), {Norm, Norm});
  return Program.rangeOf(1 / Norm * sumOf(Runs.After->way(Decision, Way), 1));
}

double Mixtures::leastMisplaced(ArrayRef<const WeightSite *> Decisions) const {
  LinearProgram Program = atScale();
  LinearSum Misses, Reached;
  for (const WeightSite *Decision : Decisions) {
    Misses.add(addMisses(*Decision, Program));
    Reached.add(sumOf(Runs.After->reached(*Decision), 1));
  }
  LinearProgram::Solution Best = Program.minimize(Misses);
  return Best && Reached.at(Best.Values) > 0
             ? Misses.at(Best.Values) / Reached.at(Best.Values)
             : 0;
}

} // namespace miscount
