#include "cli/build/CheckUnit.h"
#include "cases/TargetDefinition.h"
#include "cli/build/BuildCases.h"
#include "cli/build/FixEffect.h"
#include "cli/check/Explain.h"
#include "cli/check/RememberingHarness.h"
#include "verdicts/Replay.h"
#include "llvm/Support/FileSystem.h"

namespace miscount {

namespace {

class UnitChecker {
public:
  UnitChecker(const Unit &Work, const Options &O,
              const OracleSettings &Settings, StringRef Claims)
      : Work(Work), O(O), Settings(Settings), Claims(Claims),
        LLVM(*Work.On->LLVM) {}

  Error check();

  FileResult Result{};

private:
  Expected<Input> load();
  bool isWanted(Target Kind) const {
    return O.TargetName.empty() || O.TargetName == nameOf(Kind);
  }
  OracleSettings settingsFor(const Case &C) const;
  Error checkCase(const Input &File, const Case &C);
  Expected<Judgement> judge(const Case &C, const Question &Asked, Session &S);
  Error checkLinked();
  Error checkCodeGen(const Case &Optimising);
  /// For the hits from \p First on.
  void addEffects(const Case &Whole, size_t First);

  const Unit &Work;
  const Options &O;
  const OracleSettings &Settings;
  StringRef Claims;
  RememberingHarness LLVM;
  /// That of the first case, which the others share their profile with.
  std::optional<LoaderReach> Reach;
};

} // namespace

Expected<Input> UnitChecker::load() {
  if (Work.Frontend)
    return casesOf(Work, O, LLVM);
  Options ForFile = O;
  ForFile.Profile = llvm::sys::fs::is_directory(Work.File) ? "" : Work.Profile;
  Expected<std::vector<Input>> Inputs = loadInputs(Work.File, ForFile, LLVM);
  if (!Inputs)
    return Inputs.takeError();
  Input File = std::move(Inputs->front());
  // These ask how another build would fare, or say the same for each file.
  if (Settings.Budget == Effort::Frugal && File.Cases.size() > 1)
    llvm::erase_if(File.Cases, [](const Case &C) {
      const TargetDefinition &Definition = definitionOf(C.Kind);
      return Definition.takesOnlyProfile() ||
             (Definition.runsMIRLoaders() && !C.IsMIR &&
              !effectiveEncoding(C).FlowSensitive);
    });
  return File;
}

OracleSettings UnitChecker::settingsFor(const Case &C) const {
  OracleSettings Own = Settings;
  // Every rule costs a few seconds on a small file that was named by itself.
  constexpr size_t SmallModuleBytes = 64 << 10;
  if (O.HasCompileFlags && O.BuildFolder.empty() && !C.Modules.empty() &&
      C.Modules[0].size() <= SmallModuleBytes)
    Own.Budget = Effort::Thorough;
  if (Own.Budget == Effort::Thorough)
    return Own;
  // Every release drops weights in every build.
  if (definitionOf(C.Kind).Judges == Topic::PassWeights)
    Own.Only = {"counts-conserved",
                "weights-determined",
                "cached-analyses",
                "valid-output",
                "crash",
                "hang"};
  // The loader has had a case of its own.
  else if (Work.Frontend && hasWholePipeline(C.Passes) &&
           C.Kind == simplestTarget(TargetDefinition::Optimizer))
    Own.Only = {"probe-identity", "valid-output", "crash", "hang"};
  else
    for (const Oracle *Checker : allOracles())
      if (Checker->Name != "determinism" &&
          !(Checker->Name == "same-code" &&
            definitionOf(C.Kind).Judges == Topic::Probes))
        Own.Only.push_back(Checker->Name.str());
  return Own;
}

Expected<Judgement> UnitChecker::judge(const Case &C, const Question &Asked,
                                       Session &S) {
  std::optional<ir::Module> Source;
  return Judge{LLVM, *Work.On->Labels, Result.Checks}.judge(
      C, settingsFor(C), Asked,
      [&](const Finding &Found, const Label &Given, const Case &Shown) {
        if (!Source && !C.IsMIR && !C.Modules.empty())
          Source.emplace(Work.Frontend
                             ? StringRef(C.Modules[0])
                             : StringRef(runPreparation(C, S).Seen.Output));
        return saveFirstOfCause(
            Found, Shown, LLVM, O.Out, Claims,
            Result.addHit(Found, Given, Source ? &*Source : nullptr));
      });
}

void UnitChecker::addEffects(const Case &Whole, size_t First) {
  auto Hits = llvm::MutableArrayRef(Result.Hits).drop_front(First);
  if (definitionOf(Whole.Kind).Judges == Topic::TrainedProfiles) {
    for (Hit &Each : Hits)
      if (Each.Given.Basis == Label::Fix &&
          !isDeath(StringRef(Each.Signature).split('/').first))
        Each.Effect = FixEffect::NextProfile;
    return;
  }
  bool GivesFinalCode = hasWholePipeline(Whole.Passes) ||
                        definitionOf(Whole.Kind).Judges == Topic::MachineFlow;
  if (GivesFinalCode && llvm::any_of(Hits, [](const Hit &Each) {
        return Each.Given.Basis == Label::Fix;
      }))
    if (Harness *Fixed = Work.On->Labels->withFixes())
      measureFixes(Whole, LLVM, *Fixed, Hits);
  // Equal code before a link may still come to differ after it.
  for (Hit &Each : Hits)
    if (Work.Frontend && Work.Frontend->isPreLink() &&
        Each.Effect != FixEffect::Code)
      Each.Effect = FixEffect::Unknown;
}

/// Takes what the passes of \p Optimising have left through the code generator.
Error UnitChecker::checkCodeGen(const Case &Optimising) {
  Case C{targetFor(Topic::MachineFlow)};
  if (!isWanted(C.Kind) || !hasWholePipeline(Optimising.Passes))
    return Error::success();
  Session S(LLVM);
  // The oracles on the passes have made this run, and judged a death in it.
  const Run &Optimised = runTarget(Optimising, S);
  if (!Optimised.finished() ||
      !StringRef(Optimised.Seen.Output).contains("!\"branch_weights\""))
    return Error::success();
  C.Modules = {Optimised.Seen.Output};
  C.Flags = Optimising.Flags;
  C.Flags.remove("load-pass-plugin");
  llvm::erase_if(C.Flags, [&](StringRef Flag) {
    return !Flag.starts_with("-O") && !LLVM.knowsOption(FlagList::nameOf(Flag));
  });
  size_t First = Result.Hits.size();
  Question Asked{Work.File, O.Oracles, /*IsAsked=*/!O.TargetName.empty()};
  Expected<Judgement> Judged = judge(C, Asked, S);
  // The build may be for a back end that is not linked.
  if (!Judged && Judged.errorIsA<RejectedCase>() && !Asked.IsAsked)
    return llvm::consumeError(Judged.takeError()), Error::success();
  addEffects(C, First);
  return Judged.takeError();
}

Error UnitChecker::checkLinked() {
  if (Work.Linked.empty() || !(isWanted(targetFor(Topic::PassWeights)) ||
                               isWanted(targetFor(Topic::MachineFlow))))
    return Error::success();
  Expected<Case> C = caseAfterLink(Work, O, LLVM);
  if (!C || !StringRef(C->Modules[0]).contains("!prof "))
    return C.takeError();
  Session S(LLVM);
  size_t First = Result.Hits.size();
  if (isWanted(C->Kind))
    if (Error Problem =
            judge(*C, {Work.File, O.Oracles, /*IsAsked=*/false}, S).takeError())
      return failure("after the link: " + toString(std::move(Problem)));
  addEffects(*C, First);
  return checkCodeGen(*C);
}

Error UnitChecker::checkCase(const Input &File, const Case &C) {
  Session S(LLVM);
  Question Asked{Work.File, O.Oracles, /*IsAsked=*/!Reach};
  // Before a link, probes without a profile have a case of the loader's kind.
  if (Work.Frontend && C.Profile.empty() && Asked.Oracles.empty() &&
      definitionOf(C.Kind).Judges == Topic::LoadedCounts)
    Asked.Oracles = {"probe-identity"};
  if (definitionOf(C.Kind).Judges == Topic::TrainedProfiles)
    return judge(C, Asked, S).takeError();
  if (!Reach)
    Reach = measureLoaderReach(C, S);
  // Without counts, the rules about them would hold whatever LLVM does. But it
  // may be the loader's fault that it finds none in a function of the profile.
  if (Reach->isIdle() &&
      llvm::all_of(S.history(), std::mem_fn(&Run::finished)) &&
      (definitionOf(C.Kind).Judges == Topic::PassWeights ||
       (!hasWholePipeline(C.Passes) &&
        !(Reach->Matched && settingsFor(C).Budget == Effort::Thorough)))) {
    demandAnnotation(*Reach, Work.File, Result.Checks);
    Result.addFunctions(File, *Reach, {});
    return Error::success();
  }
  Expected<Judgement> Judged = judge(C, Asked, S);
  if (!Judged)
    return Judged.takeError();
  if (O.Explain && definitionOf(C.Kind).Judges == Topic::Schedules) {
    Explanation Details =
        explainSchedule(C, S, O.ClusterBytes, Work.On->Labels->namedBaseline());
    Result.Kernels = std::move(Details.Text);
    Result.KernelsJson = prettyJson(std::move(Details.Functions));
  }
  // A loader that has died has annotated nothing.
  if (Judged->Reach.Annotated > Reach->Annotated)
    Reach = Judged->Reach;
  Result.addFunctions(File, *Reach, Judged->Eval);
  return Error::success();
}

Error UnitChecker::check() {
  Result.File = Work.File;
  if (Work.Frontend)
    Result.WhyIdle = whyIdle(Work, O);
  if (!Result.WhyIdle.empty())
    return Error::success();
  Expected<Input> File = load();
  if (!File)
    return File.takeError();
  for (const Case &C : File->Cases)
    if (isWanted(C.Kind))
      if (Error Problem = checkCase(*File, C))
        return Problem;
  if (Work.Frontend && !File->Cases.empty())
    addEffects(File->Cases.back(), 0);
  for (const Case &C : File->Cases)
    if (Work.Frontend && !Work.Frontend->isPreLink() &&
        definitionOf(C.Kind).Judges == Topic::PassWeights)
      if (Error Problem = checkCodeGen(C))
        return Problem;
  if (Error Problem = checkLinked())
    return Problem;
  if (Result.Checks.Lines.empty())
    Result.WhyIdle = File->Cases.empty() ? "it defines no function"
                     : !Reach            ? "it is no case of " + O.TargetName
                     : !Reach->Matched ? "the profile has none of its functions"
                                       : Reach->Cause;
  return Error::success();
}

FileResult checkUnit(const Unit &Work, const Options &O,
                     const OracleSettings &Settings, StringRef Claims) {
  if (!Work.Problem.empty())
    return {Work.File, Work.Problem};
  UnitChecker Checker(Work, O, Settings, Claims);
  Checker.Result.Problem = toString(Checker.check());
  return std::move(Checker.Result);
}

} // namespace miscount
