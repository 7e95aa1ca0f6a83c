#include "cli/bisect/ByLitTest.h"
#include "BuildConfig.h"
#include "cli/FindingFolder.h"
#include "cli/inputs/Inputs.h"
#include "harness/runner/RunnerBuild.h"
#include "reducers/lit/LitTest.h"

namespace miscount {

/// The failure as an LLVM that can be watched gives it, if any does.
static std::optional<Finding> findOnWatched(ArrayRef<Trial> Trials,
                                            const std::string &Path,
                                            const Options &O,
                                            StringRef Signature) {
  std::vector<std::string> Names = {""};
  for (const Trial &Release : Trials)
    if (Release.State == Replay::Fails)
      Names.push_back(Release.Name);
  // Whatever fails here only leaves the trials undecided.
  if (auto Stored = llvm::expectedToOptional(loadFinding(Path)))
    Names.push_back(Stored->release());
  // The linked LLVM may have fixed what the runner of an earlier one shows.
  for (unsigned Major : installedReleases())
    if (Major >= runner::FirstReleaseWithRunner && Major < MISCOUNT_RELEASE)
      Names.push_back(cat(Major));
  for (const std::string &Name : Names)
    if (auto LLVM = llvm::expectedToOptional(openHarness(Name)))
      if (auto Inputs = llvm::expectedToOptional(loadInputs(Path, O, **LLVM)))
        if (Replay Again = Replayer{**LLVM, cantFail(oracleSettings(O))}.replay(
                Inputs->front().Cases, Signature);
            Again.Found)
          return Again.Found;
  return std::nullopt;
}

/// \p Found with checks that ask for the same lines in any order.
static Finding inAnyOrder(Finding Found) {
  for (std::string &Check : Found.Evidence.Checks)
    if (StringRef(Check).starts_with("CHECK: "))
      Check.insert(StringRef("CHECK").size(), "-DAG");
  return Found;
}

static void decide(Trial &Release, const Finding &Found) {
  unsigned Major = leadingNumber(Release.Version);
  LitTest::Result Result = LitTest(Found, Major).runWith(Release.ToolFolder);
  if (Result == LitTest::CannotRun) {
    Release.Reason += "; its lit test cannot run there";
    return;
  }
  // Another release may select other instructions, which fails the test too.
  if (Result == LitTest::Fails && Found.Oracle == "schedule-order" &&
      LitTest(inAnyOrder(Found), Major).runWith(Release.ToolFolder) !=
          LitTest::Passes) {
    Release.Reason += "; its lit test names instructions that are not there";
    return;
  }
  Release.IsByLitTest = true;
  Release.State = Result == LitTest::Fails ? Replay::Fails : Replay::Passes;
  if (Release.State == Replay::Fails)
    (Found.Kind == Finding::Bug ? Release.Bugs : Release.Notices)
        .push_back(Found.signature());
}

void decideByLitTest(std::vector<Trial> &Trials, const std::string &Path,
                     const Options &O, StringRef Signature) {
  if (llvm::none_of(Trials, std::mem_fn(&Trial::IsUnwatched)))
    return;
  if (std::optional<Finding> Found = findOnWatched(Trials, Path, O, Signature))
    for (Trial &Release : Trials)
      if (Release.IsUnwatched)
        decide(Release, *Found);
}

} // namespace miscount
