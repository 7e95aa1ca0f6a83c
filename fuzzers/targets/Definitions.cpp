#include "fuzzers/targets/Definitions.h"
#include "support/Assert.h"
#include <map>

namespace miscount {

static TargetDefinition checked(TargetDefinition Self) {
  MISCOUNT_ASSERT(Self.Generate && Self.Normalize && Self.Lower &&
                      Self.RunCase && Self.Suits && Self.Refusal && Self.Adopt,
                  "a target fills in every hook");
  return Self;
}

const TargetDefinition &definitionOf(Target T) {
  static const std::map<Target, TargetDefinition> Definitions = {
#define MISCOUNT_TARGET(Key, Number, Name, Define)                             \
  {Target::Key, checked(Define())},
#include "cases/Targets.def"
  };
  return Definitions.at(T);
}

Target simplestTarget(TargetDefinition::StageKind LastStage) {
  const Target *Found = llvm::find_if(AllTargets, [&](Target T) {
    return definitionOf(T).LastStage == LastStage && definitionOf(T).IsSimplest;
  });
  MISCOUNT_ASSERT(Found != std::end(AllTargets),
                  "each stage has a simplest target");
  return *Found;
}

Target targetFor(Topic Kind) {
  const Target *Found = llvm::find_if(
      AllTargets, [&](Target T) { return definitionOf(T).Judges == Kind; });
  MISCOUNT_ASSERT(Found != std::end(AllTargets), "a target is for this topic");
  return *Found;
}

} // namespace miscount
