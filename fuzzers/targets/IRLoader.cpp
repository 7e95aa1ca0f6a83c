// ir-loader: the sample loader that runs in opt.
#include "fuzzers/Mutator.h"
#include "fuzzers/targets/Definitions.h"
#include "fuzzers/targets/UserFiles.h"
#include "harness/Pipelines.h"

namespace miscount {

static constexpr ProgramStyle Style = [] {
  ProgramStyle Own;
  Own.Percent.MergedProbeLocations = 5;
  return Own;
}();

static bool suits(const UserFiles &Files) {
  const Case &C = Files.Given;
  // Without a profile it stands in for probes, on an LLVM that has none.
  return !C.IsMIR &&
         (!C.Profile.empty() || (!Files.LLVM.Probes && !isForAMDGPU(C)));
}

static Case adopt(const UserFiles &Files) {
  Case C = fittedToProfile(Files);
  if (!C.Profile.empty() && splitPasses(C.Passes).Loading.empty())
    appendPass(C, "sample-profile");
  return C;
}

TargetDefinition irLoaderTarget() {
  TargetDefinition Self = programTarget<Style>();
  Self.LastStage = TargetDefinition::Optimizer;
  Self.IsSimplest = true;
  Self.Mutators = {{copyCall, 1}, {restoreTruth, 4}};
  Self.RunCase = runOptimizer;
  Self.Suits = suits;
  Self.Refusal = refuseMIROrNoProfile;
  Self.Adopt = adopt;
  return Self;
}

} // namespace miscount
