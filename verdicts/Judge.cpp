#include "verdicts/Judge.h"
#include "cases/TargetDefinition.h"
#include "formats/ir/IRSyntax.h"
#include "harness/tools/Plugins.h"
#include "oracles/general/Endings.h"
#include "oracles/general/SharedCompile.h"
#include "verdicts/SwitchedOff.h"

namespace miscount {

using Names = std::vector<std::string>;

static bool hasDied(const Run &Last) {
  return !Last.finished() && Last.Seen.Ending != Observation::Rejected;
}

static Case withoutBodies(Case C, const ir::Module &M,
                          ArrayRef<std::string> Functions) {
  C.Modules = {ir::withoutBodies(M, Functions)};
  return C;
}

namespace {

/// Finds the functions of a module that LLVM dies in.
class DeathSearch {
public:
  DeathSearch(const Case &C, Harness &LLVM);

  /// The case without them; absent if nothing can be saved so.
  std::optional<Case> survivingCase(const Run &Died);
  /// If there are several culprits, a case for each that lacks the others.
  std::vector<Case> dyingCases() const;

  Names Culprits, Others;

private:
  const Run &runWithout(ArrayRef<std::string> Functions) {
    Names All = Culprits;
    llvm::append_range(All, Functions);
    return runTarget(withoutBodies(C, *Printed, All), S);
  }

  const Case &C;
  Session S;
  const ir::Module *Printed = nullptr;
};

} // namespace

DeathSearch::DeathSearch(const Case &C, Harness &LLVM) : C(C), S(LLVM) {
  if (C.IsMIR || C.Modules.size() != 1)
    return;
  Case Unchanged = C;
  Unchanged.Passes.clear();
  Printed = &runPreparation(Unchanged, S).module();
  for (const ir::Function &F : Printed->Functions)
    if (!F.Blocks.empty())
      Others.push_back(F.Name);
}

std::optional<Case> DeathSearch::survivingCase(const Run &Died) {
  // Each step towards a hang costs the whole time limit.
  size_t MostCulprits = Died.Seen.Ending == Observation::TimedOut ? 3 : 8;
  for (const Run *Last = &Died; !Last->finished(); Last = &runWithout({})) {
    if (hasDied(*Last) && Others.size() == 1)
      Culprits.push_back(std::exchange(Others, {})[0]);
    if (!hasDied(*Last) || Others.empty() || Culprits.size() == MostCulprits)
      return std::nullopt;
    auto Culprit = llvm::find(Others, failingFunction(Last->Seen.Log));
    // A pass on the whole module names no function.
    if (Culprit == Others.end() && runWithout(Others).finished())
      Culprit = llvm::partition_point(Others, [&](const std::string &Name) {
        return !runWithout(ArrayRef<std::string>(Others.data(), &Name + 1))
                    .finished();
      });
    if (Culprit == Others.end())
      return std::nullopt;
    Culprits.push_back(*Culprit);
    Others.erase(Culprit);
  }
  return withoutBodies(C, *Printed, Culprits);
}

std::vector<Case> DeathSearch::dyingCases() const {
  std::vector<Case> Cases;
  for (size_t Kept = 0; Culprits.size() > 1 && Kept < Culprits.size(); ++Kept) {
    Names Without = Culprits;
    Without.erase(Without.begin() + Kept);
    Cases.push_back(withoutBodies(C, *Printed, Without));
  }
  return Cases;
}

/// Puts the deaths that \p From has into \p Into, which lacks \p Culprits.
static void addDeaths(const Evaluation &From, ArrayRef<std::string> Culprits,
                      Evaluation &Into) {
  for (auto &[Checker, Result] : Into.Verdicts)
    if (Checker->About == Topic::Endings)
      From.forEachFinding(
          [&Name = Checker->Name, &To = Result](const Finding &Found) {
            if (Found.Oracle == Name)
              To.report(Found);
          });
    else if (!Result.Checks.empty())
      for (const std::string &Name : Culprits)
        Result.leaveUndecided("LLVM dies in the function", {Name});
}

/// Without counts, the rules about them hold whatever LLVM does.
static void dropVacuousChecks(Judgement &Result) {
  for (auto &[Checker, Outcome] : Result.Eval.Verdicts)
    if (Result.Reach.isIdle() && Checker->About == Topic::LoadedCounts &&
        Outcome.applied() && Outcome.Findings.empty())
      Outcome = Verdict::notApplicable("no function is annotated");
}

void demandAnnotation(const LoaderReach &Reach, StringRef Input,
                      Ledger &Checks) {
  Checks.demand(
      "annotated", !Reach.isIdle(),
      cat("no function was annotated, so the loader was not checked: ", Input,
          ": ", Reach.Cause));
}

static void addDemands(const Case &C, const Judgement &Result,
                       const Question &Asked, Ledger &Checks) {
  const LoaderReach &Reach = Result.Reach;
  Topic Kind = definitionOf(C.Kind).Judges;
  // That the MIR loaders left a module alone does not answer for another one.
  if (!Asked.IsAsked && Asked.Oracles.empty() && !Reach.Annotated)
    return;
  Ledger Own;
  // A thin link is judged by the profile's summary, and needs no annotation.
  bool NeedsAnnotation = Reach.HasLoader && Asked.Oracles.empty() &&
                         !(Kind == Topic::Summaries && Reach.Matched);
  if (NeedsAnnotation)
    demandAnnotation(Reach, Asked.Input, Own);
  if (!NeedsAnnotation || !Reach.isIdle())
    Own.demandOf(Result.Eval, Asked.Oracles, Kind, Asked.Input);
  for (const Ledger::Demand &Each : Own.Demands)
    Checks.demand(Each.Name, Each.IsMet,
                  Asked.IsAsked || !Asked.Oracles.empty() ? Each.WhyUnmet : "");
}

static Expected<Judgement> judgeWhole(const Case &C, Session &S,
                                      const OracleSettings &Settings,
                                      Labeller &Labels, FindingSink Sink) {
  Judgement Result;
  if (Error Problem = evaluate(C, S, Settings).moveInto(Result.Eval))
    return Problem;
  Result.Reach = measureLoaderReach(C, S);
  if (!S.Trouble.empty())
    return failure(S.Trouble);
  CaseLabeller OfCase(Labels, C, Settings, &S);
  Error Problem = Error::success();
  Result.Eval.forEachFinding([&](const Finding &Found) {
    if (Problem)
      return;
    Label Given = OfCase.label(Found);
    Problem = Sink(Given.applyTo(Found), Given, C);
  });
  if (Problem)
    return Problem;
  Result.IsRefusedByBaseline = OfCase.isRefusedByOwnBaseline();
  return Result;
}

/// For a case on which LLVM has died in \p S.
static Expected<Judgement> judgeAroundDeaths(const Case &C, Session &S,
                                             const OracleSettings &Settings,
                                             const Judge &With, StringRef Input,
                                             FindingSink Sink) {
  DeathSearch Search(C, With.LLVM);
  std::optional<Case> Rest = Search.survivingCase(runTarget(C, S));
  if (!Rest && (!Search.Others.empty() || C.Modules.size() > 1 ||
                (C.IsMIR && StringRef(C.Modules[0]).count("\nname:") > 1)))
    With.Checks.demand(cat("death in ", Input), false,
                       cat("LLVM dies on ", Input,
                           ", and its other functions could not be judged"));
  Session OfRest(With.LLVM);
  Expected<Judgement> Result = judgeWhole(Rest ? *Rest : C, Rest ? OfRest : S,
                                          Settings, With.Labels, Sink);
  if (!Result)
    return Result;
  // The twins of the other oracles would only die in the same way.
  OracleSettings OfEndings = Settings;
  if (OfEndings.Only.empty())
    OfEndings.Only = {"valid-output", "crash", "hang"};
  auto AddDeathsOf = [&](const Case &Dying, Session &Runs,
                         ArrayRef<std::string> Culprits) -> Error {
    Expected<Judgement> Died =
        judgeWhole(Dying, Runs, OfEndings, With.Labels, Sink);
    if (Died)
      addDeaths(Died->Eval, Culprits, Result->Eval);
    return Died.takeError();
  };
  if (Error Problem =
          Rest ? AddDeathsOf(C, S, Search.Culprits) : Error::success())
    return Problem;
  // LLVM stops at the first death, and a known one must not hide the next.
  for (const Case &Dying : Search.dyingCases()) {
    Session Again(With.LLVM);
    if (Error Problem = AddDeathsOf(Dying, Again, {}))
      return Problem;
  }
  return Result;
}

Expected<Judgement> Judge::judge(const Case &C, const OracleSettings &Settings,
                                 const Question &Asked,
                                 FindingSink Sink) const {
  Session S(LLVM);
  Subject Subj(C, S, Settings);
  generateCodeOnce(Subj);
  Expected<Judgement> Result =
      hasDied(runTarget(C, S))
          ? judgeAroundDeaths(C, S, Settings, *this, Asked.Input, Sink)
          : judgeWhole(C, S, Settings, Labels, Sink);
  if (!Result)
    return Result;
  if (Result->IsRefusedByBaseline)
    Checks.demand("baseline", false,
                  cat("the baseline cannot run ", Asked.Input,
                      ", so its findings could not be told from new ones"));
  if (hasPlugin(C.Flags) && definitionOf(C.Kind).Judges == Topic::PassWeights)
    Checks.demand(Ledger::AnyPluginPass, false, "");
  dropVacuousChecks(*Result);
  Checks.add(Result->Eval);
  addDemands(C, *Result, Asked, Checks);
  if (Asked.IsAsked)
    SwitchedOff(LLVM, C.Kind).addDemands(Settings.Only, Checks);
  return Result;
}

} // namespace miscount
