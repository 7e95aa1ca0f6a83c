#include "cli/inputs/UserCases.h"
#include "cases/TargetDefinition.h"
#include "formats/ir/IRSource.h"
#include "harness/Pipelines.h"

namespace miscount {

static bool hasProbeProfile(const Case &C, Session &S) {
  if (!isBinaryProfile(C.Profile))
    return StringRef(C.Profile).contains("!CFGChecksum:");
  Job Decode{Job::ConvertProfile, Job::Plain, {}, false, C.Profile};
  return StringRef(S.run(Decode).Seen.Output).contains("!CFGChecksum:");
}

/// In the order of a build, so that the main target comes first.
static std::vector<Target> targetsThatSuit(const UserFiles &Files) {
  std::vector<Target> Targets;
  llvm::copy_if(AllTargets, std::back_inserter(Targets),
                [&](Target T) { return definitionOf(T).Suits(Files); });
  llvm::stable_sort(Targets, [](Target A, Target B) {
    return definitionOf(A).LastStage < definitionOf(B).LastStage;
  });
  return Targets;
}

Expected<std::vector<Case>>
casesForUserFile(const Case &Given, std::optional<Target> Wanted, Session &S) {
  if (!Given.IsMIR && !ir::definesFunction(Given.Modules[0]))
    return failure("it defines no function");
  if (Given.Profile.empty() &&
      StringRef(Given.Passes).contains("sample-profile"))
    return failure("the pass sample-profile needs a --profile");

  UserFiles Files{Given, S.LLVM.dialect(), effectiveEncoding(Given),
                  hasProbeProfile(Given, S)};
  std::vector<Case> Cases;
  for (Target T : Wanted ? std::vector{*Wanted} : targetsThatSuit(Files)) {
    Files.Given.Kind = T;
    if (std::string Why = Wanted ? definitionOf(T).Refusal(Files) : "";
        !Why.empty())
      return failure(Why);
    Cases.push_back(definitionOf(T).Adopt(Files));
  }
  return Cases;
}

} // namespace miscount
