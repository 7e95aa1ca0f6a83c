// passes: what each optimisation pass makes of a program's weights.

#include "cases/computation/Computation.h"
#include "formats/profile/InstrumentedProfile.h"
#include "fuzzers/targets/Definitions.h"
#include "fuzzers/targets/UserFiles.h"
#include "harness/Pipelines.h"

namespace miscount {

static std::string refusal(const UserFiles &Files) {
  if (!Files.Given.IsMIR && Files.Given.Passes.empty() &&
      Files.Given.Counters.empty())
    return "passes needs --passes, such as 'default<O2>'";
  return refuseMIR(Files);
}

static Case adopt(const UserFiles &Files) {
  Case C = Files.Given;
  if (!C.Counters.empty() && C.Passes.empty())
    C.Passes = "default<O2>";
  if (ProfileRounds(C.Counters).IsOfIR && splitPasses(C.Passes).Loading.empty())
    C.Passes = "pgo-instr-use," + C.Passes;
  if (!C.Profile.empty() && splitPasses(C.Passes).Loading.empty())
    C.Passes = "sample-profile," + C.Passes;
  return fittedToProfile(
      {C, Files.LLVM, Files.Encoding, Files.HasProbeProfile});
}

TargetDefinition passesTarget() {
  TargetDefinition Self;
  Self.LastStage = TargetDefinition::Optimizer;
  Self.Judges = Topic::PassWeights;
  // Only a pass after the loader has weights to keep right.
  Self.AddsPassesAfterLoader = true;
  // A fresh program is made for its passes, which a mutant soon is not.
  Self.FreshPercent = 60;
  Self.Generate = generateComputation;
  Self.Normalize = normalize<Computation>;
  Self.Lower = lowerComputation;
  Self.RunCase = runPassByPass;
  Self.Obstacle = [](const Capabilities &Caps) -> StringRef {
    return Caps.OpaquePointers ? "" : "has no opaque pointers";
  };
  // Without a profile to load, weights and passes can be meant for nothing
  // else.
  Self.Suits = [](const UserFiles &Files) {
    const Case &C = Files.Given;
    return !C.IsMIR && C.Profile.empty() && !C.Passes.empty() &&
           Files.LLVM.OpaquePointers &&
           StringRef(C.Modules[0]).contains("!\"branch_weights\"");
  };
  Self.Refusal = refusal;
  Self.Adopt = adopt;
  return Self;
}

} // namespace miscount
