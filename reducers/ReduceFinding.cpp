#include "reducers/ReduceFinding.h"
#include "cases/TargetDefinition.h"
#include "formats/ir/IRSource.h"
#include "harness/Death.h"
#include "harness/tools/Plugins.h"
#include "reducers/FollowProbes.h"
#include "reducers/Point.h"
#include "reducers/ReduceCase.h"
#include "reducers/lit/FileChecks.h"
#include "support/Process.h"
#include "llvm/Support/SaveAndRestore.h"

namespace miscount {

Replay replayOn(Harness &LLVM, const Case &C, const Finding &Found,
                OracleSettings Oracles) {
  Oracles.Only = {Found.Oracle};
  Session S(LLVM);
  Expected<Evaluation> Eval = evaluate(C, S, Oracles);
  if (!Eval)
    return {Replay::CannotTell, toString(Eval.takeError())};
  for (const Finding &Other : Eval->findings())
    if (isSameFailure(Found.signature(), Other.signature()))
      return {Replay::Fails, "", Other};
  if (Eval->Verdicts.empty() || !Eval->Verdicts[0].second.applied())
    return {Replay::CannotTell, "the oracle does not apply"};
  return {Replay::Passes};
}

/// Whether the output that is wrong would pass the witness's own checks.
static bool slipsThrough(const Witness &Evidence, Session &S) {
  if (Evidence.Checks.empty() || Evidence.ChecksLog)
    return false;
  return matchesChecks(Evidence.Checks, S.run(Evidence.Run).Seen.Output)
      .value_or(true);
}

/// Cases that are just the run that went wrong, the cheapest to judge first.
/// Earlier passes are then done with, and probes keep their checksums.
static std::vector<Case> casesOfWitness(const Job &J, const Case &Whole) {
  // A binary and its samples are made anew from the whole case.
  if (J.Tool == Job::GenerateProfile)
    return {};
  Case C{Whole.Kind,  J.Modules, J.IsMIR, J.Profile, J.Encoding,
         J.Remapping, J.Passes,  J.Flags, J.Counters};
  bool EndsInOpt =
      definitionOf(C.Kind).LastStage == TargetDefinition::Optimizer;
  if (J.Tool == Job::ConvertProfile)
    C.Kind = simplestTarget(TargetDefinition::ProfileTool);
  if (J.Tool == Job::Compile && EndsInOpt)
    C.Kind = simplestTarget(TargetDefinition::CodeGenerator);
  std::vector<Case> Cases = {C};
  if (J.Tool == Job::Optimize && !EndsInOpt) {
    Cases.push_back(C);
    Cases[0].Kind = simplestTarget(TargetDefinition::Optimizer);
  }
  if (C.Profile.empty() && !Whole.Profile.empty()) {
    Cases.push_back(Cases[0]);
    Cases.back().Profile = Whole.Profile;
    Cases.back().Encoding = Whole.Encoding;
  }
  return Cases;
}

namespace {

/// One reduction of one failure.
class Attempt {
public:
  /// A hasty attempt runs the linked LLVM without a process for each job, and
  /// takes a second for a hang. Its result has to be confirmed.
  Attempt(const FindingReducer &Given, const Failure &Start, bool IsHasty)
      : Given(Given), Start(Start), Oracles(Given.Oracles), IsHasty(IsHasty),
        Kept(Start.Found) {
    Oracles.Only = {Start.Found.Oracle};
    if (!Given.Labels)
      return;
    Resembled = matchKnownBug(Given.Labels->Bugs, Start.Found);
    bool LooksOld = Resembled || Start.Found.IsUnproven;
    StaysNew = Start.Found.Kind == Finding::Bug &&
               (LooksOld || !isDeath(Start.Found.Oracle)) &&
               CaseLabeller(*Given.Labels, Start.C, Given.Oracles)
                   .label(Start.Found)
                   .isNew();
    NeedsExperiment = StaysNew && (LooksOld || !IsHasty);
    for (const KnownBug &Bug : Given.Labels->Bugs)
      if (Resembled && !Bug.resembles(Start.Found))
        Rivals.push_back(&Bug);
  }

  std::optional<Failure> run();

private:
  std::optional<Finding> findSame(const Case &C, Session &S) const;
  std::optional<Finding> findSame(const Case &C) const {
    Session S(Given.LLVM);
    return findSame(C, S);
  }
  Expected<bool> test(const Case &Before, Case &Candidate) const;
  bool restartFromWitness(Search &S) const;
  Case search(std::optional<Model> &Source);

  const FindingReducer &Given;
  const Failure &Start;
  OracleSettings Oracles;
  bool IsHasty;
  /// The known bug that the failure looks like.
  const KnownBug *Resembled = nullptr;
  /// The result has to be new too: a fix may cure what resembles no entry.
  bool StaysNew = false;
  /// Each candidate gets the experiment that tells whether it is.
  bool NeedsExperiment = false;
  /// A smaller case that has the trigger of one of these too may fail by that.
  std::vector<const KnownBug *> Rivals;
  Point Kept;
  /// Set if the case had these faults from the start.
  bool MaySlipThrough = true, MayBeInvalid = true;
};

} // namespace

std::optional<Finding> Attempt::findSame(const Case &C, Session &S) const {
  // LLVM rejects many a candidate. Any other error is in S.Trouble.
  Evaluation Eval =
      llvm::expectedToOptional(evaluate(C, S, Oracles)).value_or(Evaluation());
  std::optional<Finding> Same;
  std::optional<CaseLabeller> OfCase;
  if (NeedsExperiment)
    OfCase.emplace(*Given.Labels, C, Oracles);
  Eval.forEachFinding([&](const Finding &Found) {
    if (Same || Found.signature() != Start.Found.signature() ||
        !Kept.isKeptBy(Found) ||
        llvm::any_of(
            Rivals,
            [&](const KnownBug *Bug) { return Bug->resembles(Found); }) ||
        (!MayBeInvalid && hasInvalidDebugInfo(S.history().front().Seen)) ||
        (!MaySlipThrough && slipsThrough(Found.Evidence, S)))
      return;
    if (OfCase) {
      if (Label Now = OfCase->label(Found);
          Now.isNew() && Now.Kind == Finding::Bug)
        Same = Now.applyTo(Found);
    } else if (Found.Kind == Start.Found.Kind &&
               (!Given.Labels ||
                matchKnownBug(Given.Labels->Bugs, Found) == Resembled)) {
      Same = Found;
    }
  });
  return Same;
}

Expected<bool> Attempt::test(const Case &Before, Case &Candidate) const {
  Harness &LLVM = Given.LLVM;
  followProbes(Before, Candidate, LLVM);
  std::optional<bool> Fails;
  if (IsHasty && isThisBuild(LLVM) && !hasPlugin(Candidate.Flags) &&
      !isDeath(Start.Found.Oracle) && Start.Found.Oracle != "determinism") {
    auto InProcess = [&] {
      std::unique_ptr<Harness> Linked = makeLinkedHarness();
      Session S(*Linked);
      return findSame(Candidate, S) ? 0 : 1;
    };
    Job Whole{Job::Optimize, Job::Plain, Candidate.Modules};
    // If the child dies, only a process for each job tells whose fault that is.
    if (ChildResult Child = runChild(InProcess, timeLimitFor(Whole, 3));
        Child.Status >= 0 || Child.TimedOut)
      Fails = Child.Status == 0;
  }
  if (!Fails) {
    // A file that LLVM dies of reading is no valid input.
    Session S(LLVM);
    Fails = findSame(Candidate, S) && (!isDeath(Start.Found.Oracle) ||
                                       !errorToBool(validate(Candidate, S)));
    if (!S.Trouble.empty())
      return failure(S.Trouble);
  }
  return *Fails &&
         (!Given.Good ||
          replayOn(*Given.Good, Candidate, Start.Found, Oracles).State ==
              Replay::Passes);
}

bool Attempt::restartFromWitness(Search &S) const {
  S.Step = "witness";
  Finding Found = findSame(S.best()).value_or(Start.Found);
  return llvm::any_of(casesOfWitness(Found.Evidence.Run, S.best()),
                      [&](const Case &C) { return S.offer(C); });
}

Case Attempt::search(std::optional<Model> &Source) {
  Harness &LLVM = Given.LLVM;
  llvm::SaveAndRestore Limit(LLVM.TimeLimitSeconds);
  if (IsHasty)
    LLVM.TimeLimitSeconds = Start.Found.Oracle == "hang" ? 1 : 3;
  Session First(LLVM);
  bool ShowsAlone = findSame(Start.C, First).has_value();
  MayBeInvalid = hasInvalidDebugInfo(First.history().front().Seen);
  MaySlipThrough = slipsThrough(Start.Found.Evidence, First);

  Search S(
      Start.C, [&](const Case &Before, Case &C) { return test(Before, C); },
      Given.Settings);
  // A model of a hang is not worth a time limit for each of its steps.
  if (Source && ShowsAlone && Start.Found.Oracle != "hang")
    Source = reduceModel(S, *Source, LLVM);
  // The run that dies may be one that only another oracle makes.
  bool Restarted = restartFromWitness(S);
  if (!Restarted && !ShowsAlone)
    Oracles.Only.clear();
  Kept.sharpen(S);
  reduceCase(S, LLVM);
  // What stood in the way may be gone by now.
  if (!Restarted && restartFromWitness(S))
    reduceCase(S, LLVM);
  bool IsSharper = Kept.sharpen(S);
  if (tradeOptionsForCounts(S) || IsSharper)
    reduceCase(S, LLVM);
  return S.best();
}

/// Drops the data layout that LLVM has inferred from the triple, if \p C gave
/// none. Other releases infer another.
static void dropInferredLayout(const Case &C, Job &J) {
  if (C.Modules.size() != 1 || J.Modules.size() != 1 || C.IsMIR ||
      J.Tool == Job::ThinLink || !ir::dataLayoutLine(C.Modules[0]).empty())
    return;
  ir::Edit Change(J.Modules[0]);
  Change.replace(ir::dataLayoutLine(J.Modules[0]), "");
  J.Modules[0] = Change.apply();
}

std::optional<Failure> Attempt::run() {
  std::optional<Model> Source = Start.Source;
  Case Smallest = search(Source);
  NeedsExperiment = StaysNew;
  std::optional<Finding> Found = findSame(Smallest);
  if (!Found)
    return std::nullopt;
  dropInferredLayout(Smallest, Found->Evidence.Run);
  if (Found->Evidence.Twin)
    dropInferredLayout(Smallest, *Found->Evidence.Twin);
  return Failure{*Found, Smallest, Source};
}

Failure FindingReducer::reduce(const Failure &Start) const {
  for (bool IsHasty : {true, false})
    if (std::optional<Failure> Reduced = Attempt(*this, Start, IsHasty).run())
      return *Reduced;
  return Start;
}

} // namespace miscount
