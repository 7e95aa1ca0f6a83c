// probes: pseudo probes, through the whole optimiser and the code generator.
#include "formats/ir/IRSource.h"
#include "fuzzers/Mutator.h"
#include "fuzzers/targets/Definitions.h"
#include "fuzzers/targets/UserFiles.h"
#include "harness/Pipelines.h"

namespace miscount {

static constexpr ProgramStyle Style = [] {
  ProgramStyle Own;
  Own.UsualPipeline = "default<O2>";
  Own.AlwaysHasProbes = Own.StrainsProbes = true;
  Own.Percent.MovingPasses = 30;
  Own.Percent.TailCalls = 20;
  Own.Percent.ThinBlocks = 35;
  Own.Percent.FlowSensitiveMode = 50;
  Own.Percent.OtherPipeline = 35;
  return Own;
}();

static bool suits(const UserFiles &Files) {
  const Case &C = Files.Given;
  return !C.IsMIR && !isForAMDGPU(C) &&
         (C.Profile.empty() ? Files.LLVM.Probes : Files.HasProbeProfile);
}

static Case adopt(const UserFiles &Files) {
  Case C = fittedToProfile(Files);
  insertProbes(C);
  // LLVM's pipelines cannot run twice: each would add this module flag.
  bool IsOptimised = ir::hasModuleFlag(C.Modules[0], "CG Profile");
  if (Files.Given.Passes.empty() && !IsOptimised)
    appendPass(C, Style.UsualPipeline);
  return C;
}

TargetDefinition probesTarget() {
  TargetDefinition Self = programTarget<Style>();
  Self.LastStage = TargetDefinition::CodeGenerator;
  Self.Judges = Topic::Probes;
  Self.Mutators = {{copyCall, 1}};
  Self.RunCase = runCodeGen;
  Self.Obstacle = [](const Capabilities &Caps) -> StringRef {
    return Caps.Probes ? Caps.whyNoProcessor() : "has no pseudo probes";
  };
  Self.Suits = suits;
  Self.Refusal = refuseMIR;
  Self.Adopt = adopt;
  return Self;
}

} // namespace miscount
