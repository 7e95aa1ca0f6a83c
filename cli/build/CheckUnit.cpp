#include "cli/build/CheckUnit.h"
#include "cases/TargetDefinition.h"
#include "cli/FindingFolder.h"
#include "cli/build/BuildCases.h"
#include "cli/check/RememberingHarness.h"
#include "oracles/known/Cure.h"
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
  OracleSettings settingsFor(const Case &C) const;
  Error checkCase(const Input &File, const Case &C);
  Error addFindings(Verdict &Judged, const Case &C, const ir::Module *M);
  Error save(const Finding &Found, const Case &C, Hit &Into);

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
  if (!Settings.Thorough && File.Cases.size() > 1)
    llvm::erase_if(File.Cases, [](const Case &C) {
      const TargetDefinition &Definition = definitionOf(C.Kind);
      return Definition.takesOnlyProfile() ||
             (Definition.WatchesMIRLoaders && !C.IsMIR &&
              !effectiveEncoding(C).FlowSensitive);
    });
  return File;
}

OracleSettings UnitChecker::settingsFor(const Case &C) const {
  OracleSettings Own = Settings;
  if (Own.Thorough)
    return Own;
  // Every release drops weights in every build.
  if (definitionOf(C.Kind).WatchesPasses)
    Own.Only = {"counts-conserved", "weights-determined", "valid-output",
                "crash", "hang"};
  // The loader has had a case of its own.
  else if (Reach && Work.Frontend &&
           C.Kind == simplestTarget(TargetDefinition::Optimizer))
    Own.Only = {"probe-identity", "valid-output", "crash", "hang"};
  else
    for (const Oracle *Checker : allOracles())
      if (Checker->Name != "determinism" &&
          !(Checker->Name == "same-code" && definitionOf(C.Kind).WatchesProbes))
        Own.Only.push_back(Checker->Name.str());
  return Own;
}

Error UnitChecker::save(const Finding &Found, const Case &C, Hit &Into) {
  std::string Name = Into.Known.empty() ? folderNameOf(Found) : Into.Known;
  if (O.Out.empty() || Into.Kind == Finding::Notice ||
      llvm::sys::fs::create_directory(Claims + "/" + Name,
                                      /*IgnoreExisting=*/false))
    return Error::success();
  return saveFindingBesideOthers(Found, C, std::nullopt, LLVM,
                                 cat(O.Out, "/findings/", Name))
      .moveInto(Into.Saved);
}

Error UnitChecker::addFindings(Verdict &Judged, const Case &C,
                               const ir::Module *M) {
  ArrayRef<KnownBug> Bugs = Work.On->KnownBugs;
  for (Finding &First : Judged.Findings) {
    // Settling a label costs as much as the oracle again.
    const KnownBug *Bug = Settings.Thorough
                              ? settleKnownBug(Bugs, First, C, Settings)
                              : matchKnownBug(Bugs, First);
    if (Error Problem = save(First, C, Result.addHit(First, Bug, M)))
      return Problem;
    for (Finding &Other : Judged.Alike)
      if (Other.signature() == First.signature()) {
        std::swap(Other.Evidence, First.Evidence);
        Result.addHit(Other, matchKnownBug(Bugs, Other), M);
        std::swap(Other.Evidence, First.Evidence);
      }
  }
  return Error::success();
}

Error UnitChecker::checkCase(const Input &File, const Case &C) {
  Session S(LLVM);
  OracleSettings Own = settingsFor(C);
  if (!Reach)
    Reach = measureLoaderReach(C, S);
  // Without counts, the rules about them would hold whatever LLVM does.
  const TargetDefinition &Definition = definitionOf(C.Kind);
  if (Reach->isIdle() &&
      llvm::all_of(S.history(), std::mem_fn(&Run::finished)) &&
      (Definition.WatchesPasses || !hasWholePipeline(C.Passes))) {
    Result.addWork(File, *Reach, {});
    return Error::success();
  }
  Expected<Evaluation> Eval = evaluate(C, S, Own);
  if (!Eval)
    return Eval.takeError();
  Result.addWork(File, *Reach, *Eval);
  std::optional<ir::Module> Source;
  for (auto &[Checker, Judged] : Eval->Verdicts) {
    if (!Judged.Findings.empty() && !Source && !C.IsMIR && !C.Modules.empty())
      Source.emplace(Work.Frontend
                         ? StringRef(C.Modules[0])
                         : StringRef(runPreparation(C, S).Seen.Output));
    if (Error Problem = addFindings(Judged, C, Source ? &*Source : nullptr))
      return Problem;
  }
  return Error::success();
}

Error UnitChecker::check() {
  Result.File = Work.File;
  if (Work.Frontend)
    Result.WhyIdle = whyIdle(Work);
  if (!Result.WhyIdle.empty())
    return Error::success();
  Expected<Input> File = load();
  if (!File)
    return File.takeError();
  for (const Case &C : File->Cases)
    if (O.TargetName.empty() || O.TargetName == nameOf(C.Kind))
      if (Error Problem = checkCase(*File, C))
        return Problem;
  if (Result.Oracles.empty())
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
