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

std::set<std::string> addressesTakenIn(const ir::Module &M) {
  std::set<std::string> Taken;
  auto Add = [&](StringRef Text) {
    if (Text.contains('@'))
      for (StringRef Name : ir::globalNamesIn(Text))
        // A callee has its arguments right after its name.
        if (!Text.substr(Name.end() - Text.begin()).starts_with("("))
          Taken.insert(ir::unquote(Name));
  };
  for (const ir::Global &G : M.Globals)
    Add(G.Text.drop_front(G.Symbol.size()));
  for (const ir::Function &F : M.Functions)
    Add(F.Text);
  return Taken;
}

static std::vector<StringRef> parameterTypes(const ir::Function &F) {
  std::vector<StringRef> Types = ir::splitList(F.Parameters);
  for (StringRef &Parameter : Types)
    Parameter = ir::takeItem(Parameter, ' ');
  return Types;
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

  ExecutionPlan Plan{{Bodies.begin(), Bodies.end()}, {}, MostRuns};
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
  Job J{Job::Execute, Job::Plain, {Before.M->Text.str(), After.M->Text.str()}};
  J.Plan = plan();
  // This is our run and not the case's, so it stays out of the session.
  Observation Observed = J.Plan.Roots.empty() ? Observation() : LLVM.run(J);
  Runs.emplace().Executed = std::move(Observed.Executed);
  if (Observed.Ending == Observation::Rejected)
    Runs->WhyNone = StringRef(Observed.Log).split('\n').first;
  else if (!Observed.finished())
    Runs->WhyNone = "the JIT does not finish";
  else if (Runs->Executed.Runs.empty())
    Runs->WhyNone = "no run of it ends";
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
