// same-results: a profile never changes what a program computes.

#include "formats/ir/IRSyntax.h"
#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/weights/PassSteps.h"
#include "support/Random.h"

namespace miscount {

static const Rule ResultRule(
    "same-results", "result", Rule::Twins,
    "With any weights and counts, a function returns, stores and calls what it "
    "does without them.");
static const Rule UnprovenRule(
    "same-results", "unproven", Rule::Twins,
    "A notice: a function has another result with a profile, but that may be "
    "a right one too.");

/// \p M with weights that need not add up, and targets that may not fit.
static std::string withArbitraryWeights(const ir::Module &M) {
  Random Rng(0, M.Text);
  auto Count = [&] {
    return Rng.pick<uint64_t>({0, 0, 1, 1, Rng.below(100), Rng.below(100000),
                               Rng.below(100000), Rng.below(UINT32_MAX)});
  };
  ir::ProfileEdit Edits(M);
  for (const ir::Function &F : M.Functions) {
    if (F.Blocks.empty() || !F.Text.contains("!prof "))
      continue;
    Edits.setEntryCount(F, Count());
    for (const WeightSite &Site : weightSitesOf(M, F)) {
      std::vector<uint64_t> Weights(Site.ways());
      std::generate(Weights.begin(), Weights.end(), Count);
      if (Site.Kind == WeightSite::IndirectCall) {
        uint64_t Hot = Rng.below(UINT32_MAX);
        StringRef Callee = Rng.element(M.Functions).Name;
        if (!Callee.starts_with("llvm."))
          Edits.set(*Site.I,
                    cat("!{!\"VP\", i32 0, i64 ", Hot + Weights[0], ", i64 ",
                        int64_t(guidOf(Callee)), ", i64 ", Hot, "}"));
      } else if (Site.I->Opcode != "invoke" &&
                 (!Site.isCall() || !Site.Weights.empty())) {
        Edits.set(*Site.I, ir::branchWeightsNode(Weights));
      }
    }
  }
  return Edits.apply();
}

/// Runs the case's passes on \p Module. Without \p Loads, no profile is read.
static const Run &runOn(std::string Module, bool Loads, Case Twin, Session &S) {
  Twin.Modules = {std::move(Module)};
  if (!Loads) {
    Twin.Profile = Twin.Counters = Twin.Remapping = "";
    Twin.Encoding = {};
    for (StringRef Loader : {"sample-profile", "pgo-instr-use"})
      Twin.Passes = llvm::join(llvm::split(Twin.Passes, Loader), "verify");
  }
  return runOptimizer(Twin, S);
}

/// The functions of the first module that a caller may enter in all of them,
/// and that may reach code which the profile has changed.
static ExecutionPlan planFor(ArrayRef<const ir::Module *> Modules,
                             Verdict &Result) {
  std::set<std::string> Bodies, Changed;
  for (const ir::Module *M : Modules)
    for (const ir::Function &F : M->Functions) {
      if (F.Blocks.empty())
        continue;
      Bodies.insert(F.Name);
      const ir::Function *Plain = Modules[1]->function(F.Name);
      if (M != Modules[0] && (!Plain || !haveSameCode(F, *Plain)))
        Changed.insert(F.Name);
    }
  ExecutionPlan Plan{{Bodies.begin(), Bodies.end()}, {}, 512, true, true};
  for (const ir::Function &F : Modules[0]->Functions) {
    if (F.Blocks.empty() || F.isLocal() ||
        !llvm::all_of(Modules, [&](const ir::Module *M) {
          const ir::Function *Own = M->function(F.Name);
          return Own && !Own->Blocks.empty() &&
                 parameterTypes(*Own) == parameterTypes(F);
        }))
      continue;
    bool CallsInside = llvm::any_of(
        weightSitesOf(*Modules[0], F), [&](const WeightSite &Site) {
          return Site.I->CallsPointer || Bodies.count(Site.I->Callee);
        });
    if (Changed.count(F.Name) || (CallsInside && !Changed.empty()))
      Plan.Roots.push_back(F.Name);
    else
      Result.check({F.Name});
  }
  return Plan;
}

/// Lines that rule out the first instruction that the profile has brought.
static std::vector<std::string> checksFor(const ir::Function &Wrong,
                                          const ir::Function &Plain) {
  for (const ir::Block &B : Wrong.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (StringRef Code = codeOf(I).split('\n').first.trim();
          !Plain.Text.contains(Code))
        return {checkForDefinition(Wrong),
                "CHECK-NOT: " + literalPattern(Code)};
  return {"CHECK-NOT: " + literalPattern(cat(Wrong.Symbol, "("))};
}

static void report(StringRef Root, const ResultComparison &Compared,
                   StringRef WhyLoose, const Run &Wrong, const Run &Plain,
                   Verdict &Result) {
  Finding Found{Finding::Bug, ResultRule.name()};
  Found.Message =
      explain(cat(Root, ", with ",
                  Compared.Module > 2 ? "arbitrary weights" : "its profile"),
              Compared.Expected + ", as without a profile", Compared.Actual);
  if (!Compared.Input.empty())
    Found.Message += "\n  input:    " + Compared.Input;
  if (!WhyLoose.empty()) {
    Found = {Finding::Notice, UnprovenRule.name(), "",
             cat(Found.Message, "\n  a notice, as ", WhyLoose)};
    Found.WhyNotice = WhyLoose;
    Found.IsUnproven = true;
  }
  Found.Evidence = {Wrong.Asked, checksFor(*Wrong.module().function(Root),
                                           *Plain.module().function(Root))};
  Found.Evidence.Run.Detail = Job::Plain;
  Found.Evidence.Run.CutsStages = false;
  Found.Function = Root;
  Result.report(std::move(Found));
}

static Verdict compare(const Case &C, Session &S) {
  const Run &Own = runTarget(C, S);
  Case Unchanged = C;
  Unchanged.Passes.clear();
  const ir::Module &Input = runPreparation(Unchanged, S).module();
  bool HasWeights = Input.Text.contains("!prof ");
  if (!Own.finished() || (!HasWeights && !C.hasProfile()))
    return Verdict::notApplicable(Own.finished() ? "there is no profile"
                                                 : "LLVM did not finish");
  std::vector<const Run *> Optimised = {
      &runOn(ir::withoutWeights(Input), false, C, S), &Own};
  if (HasWeights)
    if (const Run &Twin = runOn(withArbitraryWeights(Input), true, C, S);
        Twin.finished())
      Optimised.push_back(&Twin);
  Verdict Result = Verdict::notApplicable("no function can be called");
  if (!Optimised[0]->finished())
    return Result;

  std::vector<const ir::Module *> Modules = {&Input};
  for (const Run *Each : Optimised)
    Modules.push_back(&Each->module());
  Job J{Job::Execute};
  J.Plan = planFor(Modules, Result);
  if (J.Plan.Roots.empty())
    return Result;
  for (const ir::Module *M : Modules)
    J.Modules.push_back(M->Text.str());
  // This is our run and not the case's, so it stays out of the session.
  Observation Observed = S.LLVM.run(J);
  const RunCounts &Executed = Observed.Executed;
  for (auto [Number, Root] : llvm::enumerate(J.Plan.Roots)) {
    StringRef Why = Observed.Ending == Observation::Rejected
                        ? StringRef(Observed.Log).split('\n').first
                    : !Observed.finished()
                        ? "the JIT does not finish"
                        : StringRef(Executed.WhySkipped[Number]);
    if (!Why.empty())
      Result.leaveUndecided(cat("the function is not executed, as ", Why),
                            {Root});
    else if (const ResultComparison &Compared = Executed.Comparisons[Number];
             Compared.Module)
      report(Root, Compared, Executed.WhyLoose[Number],
             *Optimised[Compared.Module - 1], *Optimised[0], Result);
    else if (Compared.Inputs)
      Result.check({Root});
    else
      Result.leaveUndecided("no input was found that has one right result",
                            {Root});
  }
  return Result;
}

static Verdict check(Subject &Subj) {
  if (!Subj.samplesUnlessAmple(Subj.C.Profile.empty() ? 8 : 32, 3))
    return Verdict::notApplicable("not among the cases that are compared");
  Verdict Result = compare(Subj.C, Subj.S);
  if (Result.Findings.empty() || Result.count(Check::Violated))
    return Result;
  // An input may break what types promise. Without them, it cannot.
  Case Untyped = Subj.C, Unchanged = Subj.C;
  Unchanged.Passes.clear();
  Untyped.Modules = {""};
  bool IsFirst = true;
  for (StringRef Piece :
       llvm::split(runPreparation(Unchanged, Subj.S).Seen.Output, ", !tbaa !"))
    Untyped.Modules[0] +=
        std::exchange(IsFirst, false) ? Piece : Piece.drop_while(llvm::isDigit);
  Verdict Again = compare(Untyped, Subj.S);
  return Again.count(Check::Violated) ? Again : Result;
}

const Oracle &sameResultsOracle() {
  static const Oracle Self{"same-results",
                           Topic::Twins,
                           "A profile never changes what a program computes.",
                           {Target::IRLoader, Target::Passes},
                           check};
  return Self;
}

} // namespace miscount
