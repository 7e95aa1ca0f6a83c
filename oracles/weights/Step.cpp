#include "oracles/weights/Step.h"
#include "formats/ir/IRSyntax.h"
#include "oracles/Digraph.h"
#include "oracles/weights/Mixtures.h"
#include "oracles/weights/flow/FlowVerdict.h"
#include "llvm/ADT/Sequence.h"

namespace miscount {

void Side::add(const ir::Function &F) {
  Functions.push_back(&F);
  llvm::append_range(Sites, weightSitesOf(*M, F));
}

const ir::Function *Side::function(StringRef Name) const {
  const ir::Function *Found = M->function(Name);
  return llvm::is_contained(Functions, Found) ? Found : nullptr;
}

std::vector<const WeightSite *>
Side::weightedLike(const WeightSite &Like) const {
  std::vector<const WeightSite *> Found;
  for (const WeightSite &Site : Sites)
    if (Site.hasShares() &&
        std::is_permutation(Site.Weights.begin(), Site.Weights.end(),
                            Like.Weights.begin(), Like.Weights.end()))
      Found.push_back(&Site);
  return Found;
}

bool Side::hasGuess() const {
  return llvm::any_of(Sites, std::mem_fn(&WeightSite::IsGuess));
}

static std::multiset<std::vector<uint64_t>> weightsOf(const Side &Code) {
  std::multiset<std::vector<uint64_t>> All;
  for (const WeightSite &Site : Code.Sites)
    if (!Site.Weights.empty())
      All.insert(Site.Weights);
  for (const ir::Function *F : Code.Functions)
    if (std::optional<uint64_t> Count = Code.M->entryCount(*F))
      All.insert({*Count});
  return All;
}

bool Step::changesWeights() const {
  return weightsOf(Before) != weightsOf(After);
}

/// The weights of each decision, and the blocks that it leads to.
static std::vector<std::vector<uint64_t>> decisionsOf(const Side &Code) {
  std::vector<std::vector<uint64_t>> All;
  for (const WeightSite &Site : Code.Sites) {
    if (Site.isCall() || (!Site.isTerminator() && Site.Weights.empty()))
      continue;
    std::vector<uint64_t> &Decision = All.emplace_back(Site.Weights);
    if (Site.isTerminator())
      llvm::append_range(Decision, Site.Parent->Blocks[Site.Block].Successors);
  }
  return All;
}

bool Step::changesBranches() const {
  return decisionsOf(Before) != decisionsOf(After);
}

static std::multiset<std::pair<StringRef, double>> countsOf(const Side &Code) {
  std::multiset<std::pair<StringRef, double>> All;
  for (const WeightSite &Site : Code.Sites)
    if (Site.isCall() && !Site.Weights.empty())
      All.emplace(Site.I->Callee, Site.total());
  for (const ir::Function *F : Code.Functions)
    All.emplace(F->Symbol, Code.M->entryCount(*F).value_or(0));
  return All;
}

bool Step::changesCounts() const { return countsOf(Before) != countsOf(After); }

bool Step::lacksWeights() {
  return llvm::any_of(Before.Sites, [&](const WeightSite &Site) {
    if (!Site.isTerminator() || Site.Condition.empty() || !Site.Weights.empty())
      return false;
    const Mixtures &Real = mixtures();
    return !Real.whyUnreal().empty() ||
           runs().Before->reached(Site).in(Real.givenCounts()) >
               0.001 * Real.entries();
  });
}

bool Step::hasDroppedUnwinding() const {
  auto Growth = [&](StringRef Opcode, StringRef Callee) {
    auto IsSuch = [&](const WeightSite &Site) {
      return Site.isCall() && Site.I->Opcode == Opcode &&
             Site.I->Callee == Callee;
    };
    return llvm::count_if(After.Sites, IsSuch) -
           llvm::count_if(Before.Sites, IsSuch);
  };
  return llvm::any_of(Before.Sites, [&](const WeightSite &Site) {
    if (Site.Kind != WeightSite::Branch || Site.I->Opcode != "invoke" ||
        (!Site.Weights.empty() && !Site.Weights[1]))
      return false;
    const ir::Function *Callee = After.M->function(Site.I->Callee);
    return !(Callee && Callee->hasAttribute("nounwind")) &&
           Growth("invoke", Site.I->Callee) < 0 &&
           Growth("call", Site.I->Callee) > 0;
  });
}

bool Step::isUntouched(const WeightSite &Decision) {
  const StepRuns &Both = runs();
  return llvm::any_of(originsOf(Decision), [&](const WeightSite *Origin) {
    if (!Both.WhyNone.empty())
      return Origin->I->Operation == Decision.I->Operation &&
             Origin->Weights == Decision.Weights;
    return llvm::all_of(llvm::seq(0u, Decision.ways()), [&](unsigned Way) {
      return llvm::any_of(llvm::seq(0u, Origin->ways()), [&](unsigned Old) {
        return Origin->Weights[Old] == Decision.Weights[Way] &&
               Both.areEqual(Both.Before->way(*Origin, Old),
                             Both.After->way(Decision, Way));
      });
    });
  });
}

bool isInCycle(const WeightSite &Site) {
  SuccessorLists Successors;
  for (const ir::Block &B : Site.Parent->Blocks)
    Successors.push_back(B.Successors);
  return llvm::any_of(
      componentsBottomUp(std::move(Successors)), [&](const Component &Part) {
        return Part.HasCycle && llvm::is_contained(Part.Nodes, Site.Block);
      });
}

static size_t countDecisions(const Side &Code) {
  return llvm::count_if(Code.Sites,
                        [](const WeightSite &Site) { return !Site.isCall(); });
}

/// A mixture's linear program has a cell for each run and each decision, and
/// takes more than their product to solve.
static uint32_t affordableRuns(size_t Decisions) {
  constexpr uint64_t Work = 1 << 26, Least = 1 << 12;
  return std::max<uint64_t>(Least, Work / (Decisions * Decisions + 1));
}

ExecutionPlan Step::plan() const {
  std::set<std::string> Bodies, CalledInside;
  for (const Side *Code : {&Before, &After})
    for (const ir::Function *F : Code->Functions)
      Bodies.insert(F->Name);
  for (const WeightSite &Site : Before.Sites)
    if (Site.Kind == WeightSite::Call && Site.I->Callee != Site.Parent->Name)
      CalledInside.insert(Site.I->Callee);
  auto IsUsedOutside = [&](const ir::Function &Local) {
    return llvm::any_of(Before.M->Functions,
                        [&](const ir::Function &F) {
                          return !Bodies.count(F.Name) &&
                                 F.Text.contains(Local.Symbol);
                        }) ||
           addressesTakenIn(*Before.M).count(Local.Name);
  };

  ExecutionPlan Plan{
      {Bodies.begin(), Bodies.end()},
      {},
      std::min(MostRuns, affordableRuns(countDecisions(Before)))};
  for (const ir::Function *F : Before.Functions)
    if (const ir::Function *Changed = After.function(F->Name);
        Changed && parameterTypes(*F) == parameterTypes(*Changed) &&
        (!F->isLocal() || !CalledInside.count(F->Name) || IsUsedOutside(*F)))
      Plan.Roots.push_back(F->Name);
  return Plan;
}

const StepRuns &Step::runs() {
  if (Runs)
    return *Runs;
  if (hasDroppedUnwinding()) {
    Runs.emplace().WhyNone = "a call may not return";
    return *Runs;
  }
  // No sample of runs comes near the weights of so many.
  constexpr size_t MostDecisions = 300;
  if (countDecisions(Before) > MostDecisions) {
    Runs.emplace().WhyNone =
        cat("it has more than ", MostDecisions, " branches and selects");
    return *Runs;
  }
  Job J{Job::Execute, Job::Plain, {Before.M->Text.str(), After.M->Text.str()}};
  J.Plan = plan();
  // This is our run and not the case's, so it stays out of the session.
  Observation Observed = J.Plan.Roots.empty() ? Observation() : LLVM.run(J);
  Runs.emplace().Executed = std::move(Observed.Executed);
  std::vector<CountedRun> &Kept = Runs->Executed.Runs;
  size_t Ended = Kept.size();
  // A right pass changes a result only where the input leaves it open.
  llvm::erase_if(Kept, std::mem_fn(&CountedRun::Differs));
  if (Kept.size() < Ended)
    Runs->Executed.WhySampled = "some may be undefined";
  if (J.Plan.Roots.empty())
    Runs->WhyNone = "the pass has changed its parameters";
  else if (Observed.Ending == Observation::Rejected)
    Runs->WhyNone = StringRef(Observed.Log).split('\n').first;
  else if (!Observed.finished())
    Runs->WhyNone = "the JIT does not finish";
  else if (Kept.empty())
    Runs->WhyNone =
        Ended ? "it has other results after the pass" : "no run of it ends";
  if (Runs->WhyNone.empty()) {
    Runs->Before.emplace(Runs->Executed.Counters[0]);
    Runs->After.emplace(Runs->Executed.Counters[1]);
  }
  return *Runs;
}

const Mixtures &Step::mixtures() {
  if (!Mixed)
    Mixed = std::make_shared<Mixtures>(Before, runs());
  return *Mixed;
}

const FlowVerdict &Step::flow() {
  if (!Flow)
    Flow = std::make_shared<FlowVerdict>(judgeFlow(*this));
  return *Flow;
}

} // namespace miscount
