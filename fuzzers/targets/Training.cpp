// training: from a program's run to its profile, and back into the next build.
#include "cases/computation/TrainedProgram.h"
#include "formats/ir/IRSource.h"
#include "fuzzers/targets/Definitions.h"
#include "fuzzers/targets/UserFiles.h"
#include "harness/training/TrainingBuild.h"

namespace miscount {

static StringRef obstacle(const Capabilities &Caps) {
  return !Caps.ProfileGenerator ? "has no llvm-profgen of release 16 or later"
         : Caps.X86             ? ""
                                : "has no back end for x86";
}

static std::string refusal(const UserFiles &Files) {
  if (StringRef Why = obstacle(Files.LLVM); !Why.empty())
    return cat("this LLVM ", Why);
  if (!Files.Given.IsMIR &&
      !StringRef(Files.Given.Modules[0]).contains("!DICompileUnit("))
    return "training needs debug info; compile with -g";
  return refuseMIR(Files);
}

static Case adopt(const UserFiles &Files) {
  Case C = Files.Given;
  // The profile is what this target makes.
  C.Profile.clear();
  C.Counters.clear();
  StringRef Module = C.Modules[0];
  if (C.Passes.empty() && !ir::hasModuleFlag(Module, "CG Profile"))
    C.Passes = "default<O2>";
  if (!ir::hasProbeDescriptors(Module) &&
      !Module.contains(" discriminator: ") &&
      !StringRef(C.Passes).starts_with("pseudo-probe") &&
      !StringRef(C.Passes).contains("add-discriminators"))
    C.Passes = cat("function(add-discriminators)", C.Passes.empty() ? "" : ",",
                   C.Passes);
  return C;
}

TargetDefinition trainingTarget() {
  TargetDefinition Self;
  Self.LastStage = TargetDefinition::Profiler;
  Self.Judges = Topic::TrainedProfiles;
  Self.FreshPercent = 50;
  Self.HasSlowCases = true;
  Self.Generate = generateTrainedProgram;
  Self.Normalize = normalize<TrainedProgram>;
  Self.Lower = lowerTrainedProgram;
  Self.RunCase = runTraining;
  Self.Obstacle = obstacle;
  // Only a user who names this target wants their program run.
  Self.Suits = [](const UserFiles &) { return false; };
  Self.Refusal = refusal;
  Self.Adopt = adopt;
  return Self;
}

} // namespace miscount
