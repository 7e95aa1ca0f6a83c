#include "cli/inputs/UserCases.h"
#include "cases/TargetDefinition.h"
#include "formats/ir/IRSource.h"
#include "harness/Pipelines.h"
#include "harness/profile/Decoding.h"

namespace miscount {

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

bool probesInlinedCode(const Case &C, Session &S) {
  size_t At = cat(",", C.Passes, ",").find(",pseudo-probe,");
  if (C.IsMIR || C.Modules.empty() || At == StringRef::npos)
    return false;
  Case Earlier = C;
  Earlier.Passes.resize(At ? At - 1 : 0);
  StringRef Module = runOptimizer(Earlier, S).Seen.Output;
  return Module.contains(", inlinedAt: !") && !ir::hasProbeDescriptors(Module);
}

Expected<std::vector<Case>>
casesForUserFile(const Case &Given, std::optional<Target> Wanted, Session &S) {
  if (!Given.IsMIR && !ir::definesFunction(Given.Modules[0]))
    return failure("it defines no function");
  if (Given.Profile.empty() &&
      StringRef(Given.Passes).contains("sample-profile"))
    return failure("the pass sample-profile needs a --profile");
  // Only the targets for weights have a use for an instrumented profile.
  if (Target ForWeights = targetFor(Topic::PassWeights);
      !Given.Counters.empty() && Wanted != targetFor(Topic::MachineFlow) &&
      std::exchange(Wanted, ForWeights).value_or(ForWeights) != ForWeights)
    return failure(
        cat("an instrumented profile is for the target ", nameOf(ForWeights)));

  UserFiles Files{
      Given, S.LLVM.capabilities(), effectiveEncoding(Given),
      profileAsText(Given, S).value_or("").contains("!CFGChecksum:")};
  std::vector<Case> Cases;
  for (Target T : Wanted ? std::vector{*Wanted} : targetsThatSuit(Files)) {
    Files.Given.Kind = T;
    if (std::string Why = Wanted ? definitionOf(T).Refusal(Files) : "";
        !Why.empty())
      return failure(Why);
    // Only the main target is one that the user has asked for.
    if (Case C = definitionOf(T).Adopt(Files); !probesInlinedCode(C, S))
      Cases.push_back(std::move(C));
    else if (Cases.empty())
      return failure(ProbesComeTooLate);
  }
  return Cases;
}

} // namespace miscount
