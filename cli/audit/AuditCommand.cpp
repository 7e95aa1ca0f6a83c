// miscount audit: holds the counts of a build against its real run.
#include "cli/Commands.h"
#include "cli/audit/Findings.h"
#include "cli/audit/Prices.h"
#include "cli/audit/TakenBranches.h"
#include "cli/reduce/Reproducer.h"
#include "harness/Toolchains.h"
#include "harness/runner/RunnerBuild.h"
#include "llvm/Support/FileSystem.h"

namespace miscount {

using namespace audit;

/// Why \p Run says nothing of a profile; empty if it does.
static std::string whyIdle(const RealRun &Run) {
  bool WaitsForLink =
      llvm::all_of(Run.Modules,
                   [](const AuditedModule &M) {
                     return M.IsBeforeLink || !M.Counters;
                   }) &&
      llvm::any_of(Run.Modules, std::mem_fn(&AuditedModule::IsBeforeLink));
  if (WaitsForLink)
    return "under LTO only lld loads the audit's plugin; link with "
           "-fuse-ld=lld";
  if (Run.Sites.empty())
    return "the build has optimised no code with a branch";
  if (!Run.Executed)
    return "the workload ran none of the code that the build compiled";
  if (llvm::none_of(Run.Sites, [](const CountedSite &Each) {
        return Each.Runs && !Each.Site->History.Events.empty();
      }))
    return "no function that ran has a profile; build with -fprofile-use or "
           "-fprofile-sample-use";
  return "";
}

static Expected<RealRun> countedRun(UserBuild &Build,
                                    StringRef OtherTools = "") {
  Expected<RealRun> Run = Build.count(OtherTools);
  if (std::string Why = Run ? whyIdle(*Run) : ""; !Why.empty())
    return failure(Why);
  return Run;
}

/// The folder of the baseline's clang; empty if an earlier audit stands for it.
static Expected<std::string> toolsOfBaseline(const Options &O) {
  if (O.Baseline.empty())
    return "";
  if (AuditResult::isSavedIn(O.Baseline)) {
    Error Problem = AuditResult::load(O.Baseline).takeError();
    return Problem ? Expected<std::string>(std::move(Problem)) : "";
  }
  Expected<std::unique_ptr<Harness>> LLVM =
      openHarness(cat(ToolsPrefix, O.Baseline));
  if (!LLVM)
    return failure("--baseline: " + toString(LLVM.takeError()));
  if (!llvm::sys::fs::can_execute((*LLVM)->ToolFolder + "/clang"))
    return failure("--baseline: '" + (*LLVM)->ToolFolder + "' has no clang");
  return (*LLVM)->ToolFolder;
}

static void compare(const AuditResult &Baseline, AuditResult &Result) {
  Result.BaselineScore = Baseline.Score;
  for (AuditResult::Cause &Found : Result.Causes) {
    Found.BaselineShare = 0;
    for (const AuditResult::Cause &Old : Baseline.Causes)
      if (Old.Signature == Found.Signature)
        Found.BaselineShare = Old.Share;
    // A change elsewhere moves any share a little.
    if (Found.isBug() && Found.Given.isNew() &&
        Found.Share <= 1.1 * *Found.BaselineShare) {
      Found.Given.Basis = Label::Baseline;
      Found.Given.Name = Found.Signature;
    }
  }
}

static void addPrices(const RealRun &Run, ArrayRef<Cause> Causes,
                      UserBuild &Build, AuditResult &Result) {
  if (callgrindCommand("").empty()) {
    Result.Notes.emplace_back("Prices need Valgrind, which is not installed");
    return;
  }
  Expected<Prices> Measured = Prices::measure(Run, Causes, Build);
  if (!Measured) {
    Result.Unchecked.push_back("no prices were measured: " +
                               toString(Measured.takeError()));
    return;
  }
  std::tie(Result.Built, Result.True, Result.Noise) =
      std::tie(Measured->Built, Measured->True, Measured->Noise);
  for (AuditResult::Cause &Found : Result.Causes)
    if (auto Cost = Measured->Costs.find(Found.Signature);
        Cost != Measured->Costs.end())
      Found.Cost = Cost->second;
}

static Expected<AuditResult> auditOf(UserBuild &Build, const Options &O,
                                     StringRef OtherTools) {
  Expected<RealRun> Run = countedRun(Build);
  if (!Run)
    return Run.takeError();
  std::vector<Cause> Causes = blame(*Run);
  AuditResult Result = resultOf(*Run, Causes);
  Result.FailsOnKnown = O.FailOn == "any";
  checkSuspects(*Run, Causes, O, Result);
  if (!OtherTools.empty()) {
    Expected<RealRun> Old = countedRun(Build, OtherTools);
    if (!Old)
      return failure("--baseline: " + toString(Old.takeError()));
    compare(resultOf(*Old, blame(*Old)), Result);
  } else if (!O.Baseline.empty()) {
    Expected<AuditResult> Old = AuditResult::load(O.Baseline);
    if (!Old)
      return Old.takeError();
    compare(*Old, Result);
  }
  if (!O.NoPrices)
    addPrices(*Run, Causes, Build, Result);
  std::stable_partition(Result.Causes.begin(), Result.Causes.end(),
                        std::mem_fn(&AuditResult::Cause::isBug));
  return Result;
}

Expected<Outcome> runAudit(const Options &O) {
  Expected<std::string> OtherTools = toolsOfBaseline(O);
  if (!OtherTools)
    return OtherTools.takeError();
  if (!O.Out.empty())
    if (Error Problem = AuditResult::isSavedIn(O.Out)
                            ? AuditResult::load(O.Out).takeError()
                            : outputFolder(O.Out, "").takeError())
      return Problem;

  catchInterrupts();
  UserBuild Build(O);
  Expected<AuditResult> Result = auditOf(Build, O, *OtherTools);
  Error Left = Build.restore();
  if (!Result)
    return llvm::joinErrors(Result.takeError(), std::move(Left));
  if (Left)
    Result->Unchecked.push_back(toString(std::move(Left)));

  Outcome Response{Result->hasFailed() ? FoundBug : NoBug, Result->text(),
                   Result->json()};
  for (const std::string &Gap : Result->Unchecked)
    reportShortfall(failure(Gap), Response);
  if (!O.Out.empty())
    reportShortfall(Result->save(O.Out), Response);
  return Response;
}

Expected<Outcome> runAuditPlugin(const Options &O) {
  // The plugin is not to be built with itself.
  unsetenv("CCC_OVERRIDE_OPTIONS");
  unsetenv("MAKEFLAGS");
  Expected<std::unique_ptr<Harness>> LLVM =
      openHarness(cat(ToolsPrefix, O.Operands[0]));
  if (!LLVM)
    return LLVM.takeError();
  Expected<std::string> Plugin = runner::preparePlugin(**LLVM, "audit");
  if (!Plugin)
    return Plugin.takeError();
  // Another compiler of the build may have been first.
  llvm::sys::fs::create_link(*Plugin, O.Operands[1]);
  return Outcome();
}

} // namespace miscount
