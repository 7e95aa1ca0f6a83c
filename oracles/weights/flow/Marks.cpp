#include "oracles/weights/flow/Marks.h"
#include "formats/ir/IRSyntax.h"

namespace miscount {

namespace {

/// A sum of a side's counters.
struct Occurrences {
  std::vector<Event> Terms;

  double in(ArrayRef<uint32_t> Run) const {
    double Sum = 0;
    for (Event Counted : Terms)
      Sum += Counted.in(Run);
    return Sum;
  }
};

} // namespace

static Occurrences callsOf(StringRef Callee, const Side &Code,
                           const SiteCounts &Index) {
  Occurrences Calls;
  for (const WeightSite &Site : Code.Sites)
    if (Site.Kind == WeightSite::Call && Site.I->Callee == Callee)
      Calls.Terms.push_back(Index.reached(Site));
    else if (Site.Kind == WeightSite::IndirectCall)
      for (auto [Target, Called] : Index.targets(Site))
        if (Target == Callee)
          Calls.Terms.push_back(Called);
  return Calls;
}

static bool mayBeMerged(const ir::Function *Callee) {
  return !Callee || Callee->hasAttribute("readnone") ||
         Callee->hasAttribute("readonly") ||
         (Callee->Attributes.contains("memory(") &&
          !Callee->Attributes.contains("write"));
}

static std::set<std::string> directCallees(const Side &Code) {
  std::set<std::string> Names;
  for (const WeightSite &Site : Code.Sites)
    if (Site.Kind == WeightSite::Call)
      Names.insert(Site.I->Callee);
  return Names;
}

static std::set<std::string> targetsOf(const Step &Judged) {
  std::set<uint64_t> Listed;
  std::set<std::string> Targets, Named;
  bool HasIndirectCall = false;
  for (const Side *Code : {&Judged.Before, &Judged.After}) {
    Named.merge(directCallees(*Code));
    for (const ir::Function *F : Code->Functions)
      Named.insert(F->Name);
    for (const WeightSite &Site : Code->Sites) {
      HasIndirectCall |= Site.Kind == WeightSite::IndirectCall;
      for (auto [Guid, Count] : Site.Targets)
        Listed.insert(Guid);
    }
  }
  if (!HasIndirectCall)
    return Targets;
  for (const Side *Code : {&Judged.Before, &Judged.After}) {
    std::set<std::string> Taken = addressesTakenIn(*Code->M);
    for (const ir::Function &F : Code->M->Functions)
      if (Listed.count(guidOf(F.Name)) ||
          (Named.count(F.Name) && Taken.count(F.Name)))
        Targets.insert(F.Name);
  }
  return Targets;
}

Marks::Marks(Step &Judged) : Targets(targetsOf(Judged)) {
  const Side &Before = Judged.Before, &After = Judged.After;
  const StepRuns &Runs = Judged.runs();
  bool HasRuns = Runs.WhyNone.empty();
  bool HasAllRuns = HasRuns && Runs.Executed.WhySampled.empty();
  auto IsKept = [&](const Occurrences &Old, const Occurrences &New) {
    return Runs.always([&](const auto &OldRun, const auto &NewRun) {
      return Old.in(OldRun) == New.in(NewRun);
    });
  };

  std::set<std::string> Old = directCallees(Before), New = directCallees(After);
  Old.insert(Targets.begin(), Targets.end());
  New.insert(Targets.begin(), Targets.end());
  // Without runs, a new callee may stand for any call, as puts does for printf.
  bool HasNewCallee = llvm::any_of(New, [&](const std::string &Name) {
    return !Old.count(Name) && !After.function(Name);
  });
  for (const std::string &Name : Old) {
    if (Before.function(Name) || After.function(Name) ||
        (!HasAllRuns && mayBeMerged(Before.M->function(Name))))
      continue;
    if (HasRuns ? IsKept(callsOf(Name, Before, *Runs.Before),
                         callsOf(Name, After, *Runs.After))
                : New.count(Name) && !HasNewCallee)
      Callees.insert(Name);
  }
  for (const ir::Function *F : Before.Functions)
    if (const ir::Function *Changed = After.function(F->Name);
        HasRuns && Changed && Old.count(F->Name) &&
        Runs.areEqual(Runs.Before->entered(*F), Runs.After->entered(*Changed)))
      Entries.insert(F->Name);
  Blocks = blockMarksOf(Judged, Callees);
}

} // namespace miscount
