#include "harness/weights/ModuleTraining.h"
#include "formats/ir/IRSyntax.h"
#include "harness/weights/SimulatedCounts.h"
#include "harness/weights/TrueWeights.h"
#include <cmath>

namespace miscount {

namespace {

/// A function with a body.
struct Member {
  const ir::Function *F;
  std::vector<ir::WeightSite> Sites;
  std::vector<unsigned> Callers{};
  /// Something outside the module may call it.
  bool IsOpen = false;
  /// Its positions in RunCounts::Runs.
  std::vector<unsigned> Runs{};
  /// How often functions that are not executed call it.
  double SimulatedCalls = 0;
};

class Trainer {
public:
  Trainer(const ir::Module &M, const WeightRecipe &Recipe);

  void execute(Harness &LLVM);
  std::string weighted();

  /// Those that a profile has something to say of, each before its callees.
  std::vector<Member> Members;

private:
  void order(std::vector<Member> All, const std::set<std::string> &Taken);
  bool isEnteredFromOutside(const Member &Each) const;
  void favourOwnWeights(std::vector<double> &Repeats) const;

  const ir::Module &M;
  WeightRecipe Recipe;
  RunCounts Executed;
  llvm::StringMap<unsigned> Positions;
};

} // namespace

bool takesWeights(const ir::Module &M, const ir::Function &F) {
  return llvm::any_of(weightSitesOf(M, F), [&](const ir::WeightSite &Site) {
    const ir::Function *Callee = M.function(Site.I->Callee);
    return Site.Kind != ir::WeightSite::Call ||
           (Callee && !Callee->Blocks.empty());
  });
}

Trainer::Trainer(const ir::Module &M, const WeightRecipe &Given)
    : M(M), Recipe(Given) {
  std::set<std::string> Taken = ir::addressesTakenIn(M);
  std::vector<Member> All;
  for (const ir::Function &F : M.Functions)
    if (!F.Blocks.empty())
      All.push_back(
          {&F, weightSitesOf(M, F), {}, !F.isLocal() || Taken.count(F.Name)});
  order(std::move(All), Taken);
  Recipe.CountsCalls |= M.Text.contains(R"("ProfileFormat", !"SampleProfile")");
  for (auto [Caller, Each] : llvm::enumerate(Members))
    for (const ir::WeightSite &Site : Each.Sites) {
      if (auto Callee = Positions.find(Site.I->Callee);
          Callee != Positions.end() && Callee->second != Caller)
        Members[Callee->second].Callers.push_back(Caller);
      // An invented count must not stay beside the true ones.
      Recipe.CountsCalls |=
          Site.Kind == ir::WeightSite::Call && !Site.Weights.empty();
      if (Site.hasShares())
        Recipe.Mix = WeightRecipe::Even;
    }
}

void Trainer::order(std::vector<Member> All,
                    const std::set<std::string> &Taken) {
  llvm::StringMap<Member *> Unvisited;
  for (Member &Each : All)
    Unvisited[Each.F->Name] = &Each;
  std::function<void(StringRef)> Visit = [&](StringRef Name) {
    if (Member *Each = Unvisited.lookup(Name)) {
      Unvisited.erase(Name);
      for (const ir::WeightSite &Site : Each->Sites)
        Visit(Site.I->Callee);
      Members.push_back(*Each);
    }
  };
  for (const Member &Each : All)
    if (Taken.count(Each.F->Name) || takesWeights(M, *Each.F))
      Visit(Each.F->Name);
  std::reverse(Members.begin(), Members.end());
  for (auto [Position, Each] : llvm::enumerate(Members))
    Positions[Each.F->Name] = Position;
}

void Trainer::execute(Harness &LLVM) {
  Job J{Job::Execute, Job::Plain, {M.Text.str()}};
  for (const Member &Each : Members)
    J.Plan.Bodies.push_back(Each.F->Name);
  J.Plan.Roots = J.Plan.Bodies;
  J.Plan.MostRuns = 1024;
  J.Plan.SkipsFunctions = J.Plan.CountsAllSelects = true;
  if (Observation Observed = LLVM.run(J); Observed.finished())
    Executed = std::move(Observed.Executed);
  else
    Executed.Counters = {{RunCounter()}};
  llvm::erase_if(Executed.Runs, std::mem_fn(&CountedRun::IsDoubtful));
  for (auto [Position, Run] : llvm::enumerate(Executed.Runs))
    Members[Run.Root].Runs.push_back(Position);
}

bool Trainer::isEnteredFromOutside(const Member &Each) const {
  // Of local functions that only call each other, the first has to be.
  return Each.IsOpen || llvm::all_of(Each.Callers, [&](unsigned Caller) {
           return &Members[Caller] > &Each;
         });
}

/// A test's weights are often what sets its pass off. Each run becomes as
/// likely as they say that its path is.
void Trainer::favourOwnWeights(std::vector<double> &Repeats) const {
  SiteCounts Index(Executed.Counters[0]);
  std::vector<std::pair<Event, double>> Chances;
  for (const Member &Each : Members)
    for (const ir::WeightSite &Site : Each.Sites)
      if (Site.hasShares() && Index.counts(*Each.F))
        for (auto [Way, Weight] : llvm::enumerate(Site.Weights))
          Chances.emplace_back(Index.way(Site, Way),
                               std::log(Weight / Site.total() + 1e-9));
  for (const Member &Each : Members) {
    std::vector<double> Logs;
    for (unsigned Run : Each.Runs) {
      Logs.push_back(0);
      for (auto [Taken, Log] : Chances)
        Logs.back() += Taken.in(Executed.Runs[Run].Counts[0]) * Log;
    }
    if (Logs.empty())
      continue;
    double Likeliest = *llvm::max_element(Logs), Old = 0, New = 0;
    for (auto [Run, Log] : llvm::zip(Each.Runs, Logs)) {
      Old += Repeats[Run];
      New += Repeats[Run] *= std::exp(Log - Likeliest);
    }
    for (unsigned Run : Each.Runs)
      Repeats[Run] *= New > 0 ? Old / New : 0;
  }
}

std::string Trainer::weighted() {
  std::vector<double> Repeats = mixtureOf(Executed, Recipe);
  favourOwnWeights(Repeats);

  // A function without runs of its own may still run for its callers.
  std::vector<bool> HasRuns(Members.size());
  SimulatedCounts Simulated;
  Random Rng(Recipe.Seed, "paths");
  for (auto [Position, Each] : llvm::enumerate(Members)) {
    bool IsOutermost = isEnteredFromOutside(Each);
    HasRuns[Position] =
        !Each.Runs.empty() || llvm::any_of(Each.Callers, [&](unsigned Caller) {
          return HasRuns[Caller];
        });
    double Own = 0;
    for (unsigned Run : Each.Runs)
      Own += Repeats[Run];
    // Whole repeats keep every count exact.
    for (unsigned Run : Each.Runs)
      Repeats[Run] = std::round(
          Repeats[Run] * (IsOutermost + (Own ? Each.SimulatedCalls / Own : 0)));
    if (HasRuns[Position])
      continue;
    std::vector<uint64_t> Blocks = Simulated.add(
        *Each.F, Each.Sites,
        std::min(Each.SimulatedCalls, 0x1p40) +
            (IsOutermost ? Rng.between(1000, 1999) << Recipe.Magnitude : 0),
        Rng);
    for (const ir::WeightSite &Site : Each.Sites)
      if (auto Callee = Positions.find(Site.I->Callee);
          Site.isCall() && Callee != Positions.end())
        Members[Callee->second].SimulatedCalls += Blocks[Site.Block];
  }

  std::vector<double> Counts = mixedCounts(Executed, 0, Repeats);
  for (auto [Counter, Count] : llvm::zip(Executed.Counters[0], Counts))
    if (auto Own = Positions.find(Counter.Function);
        Own != Positions.end() && HasRuns[Own->second]) {
      Simulated.Counters.push_back(Counter);
      Simulated.Counts.push_back(Count);
    }
  if (Simulated.Counters.size() == 1)
    return "";
  return withWeights(M, SiteCounts(Simulated.Counters), Simulated.Counts,
                     Recipe);
}

std::string withTrueWeights(StringRef Printed, WeightRecipe Recipe,
                            Harness &LLVM) {
  ir::Module M(Printed);
  Trainer Training(M, Recipe);
  if (!M.problem().empty() || Training.Members.empty())
    return "";
  Training.execute(LLVM);
  return Training.weighted();
}

} // namespace miscount
