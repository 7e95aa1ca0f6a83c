// codegen: what the code generator makes of a function's weights.
#include "cases/branching/Branching.h"
#include "fuzzers/targets/Definitions.h"
#include "fuzzers/targets/UserFiles.h"
#include "harness/Pipelines.h"

namespace miscount {

static Case adopt(const UserFiles &Files) {
  Case C = Files.Given;
  if (!C.IsMIR && C.hasProfile() && splitPasses(C.Passes).Loading.empty())
    appendPass(C, C.Passes.empty()     ? "default<O2>"
                  : C.Counters.empty() ? "sample-profile"
                                       : "pgo-instr-use");
  return fittedToProfile(
      {C, Files.LLVM, Files.Encoding, Files.HasProbeProfile});
}

TargetDefinition codeGenTarget() {
  TargetDefinition Self;
  Self.LastStage = TargetDefinition::CodeGenerator;
  Self.Judges = Topic::MachineFlow;
  Self.Watch = [](Job &J) { J.Detail = Job::Probabilities; };
  Self.FreshPercent = 50;
  Self.Generate = generateBranching;
  Self.Normalize = normalize<Branching>;
  Self.Lower = lowerBranching;
  Self.RunCase = runCodeGen;
  Self.Obstacle = [](const Capabilities &Caps) -> StringRef {
    return Caps.OpaquePointers ? Caps.whyNoProcessor()
                               : "has no opaque pointers";
  };
  // With passes or a profile, the weights that matter are not the module's own.
  Self.Suits = [](const UserFiles &Files) {
    const Case &C = Files.Given;
    return !C.IsMIR && !C.hasProfile() && C.Passes.empty() &&
           Files.LLVM.OpaquePointers &&
           StringRef(C.Modules[0]).contains("!\"branch_weights\"");
  };
  Self.Refusal = refuseNothing;
  Self.Adopt = adopt;
  return Self;
}

} // namespace miscount
