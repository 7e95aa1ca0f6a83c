// mir-loader: the flow-sensitive discriminators and loaders that run in llc.
#include "fuzzers/Mutator.h"
#include "fuzzers/targets/Definitions.h"
#include "fuzzers/targets/UserFiles.h"
#include "harness/Pipelines.h"

namespace miscount {

static constexpr ProgramStyle Style = [] {
  ProgramStyle Own;
  Own.BarePipeline = "";
  Own.ForMIRLoaders = true;
  Own.Percent.GivenWeights = 30;
  Own.Percent.FlowSensitiveMode = 92;
  Own.Percent.FlowSensitiveProfile = 52;
  return Own;
}();

static bool suits(const UserFiles &Files) {
  const Case &C = Files.Given;
  return !isForAMDGPU(C) &&
         (C.IsMIR || (!C.Profile.empty() && Files.LLVM.FlowSensitiveProfiles));
}

static Case adopt(const UserFiles &Files) {
  Case C = fittedToProfile(Files);
  enableFSMode(C, Files.LLVM);
  return C;
}

TargetDefinition mirLoaderTarget() {
  TargetDefinition Self = programTarget<Style>();
  Self.LastStage = TargetDefinition::CodeGenerator;
  Self.IsSimplest = true;
  Self.Mutators = {{copyCall, 1}, {restoreTruth, 4}};
  Self.RunCase = runCodeGen;
  Self.Obstacle = [](const Capabilities &Caps) -> StringRef {
    return Caps.FlowSensitiveProfiles ? Caps.whyNoProcessor()
                                      : "has no MIR loader";
  };
  Self.Suits = suits;
  Self.Refusal = refuseNothing;
  Self.Adopt = adopt;
  return Self;
}

} // namespace miscount
