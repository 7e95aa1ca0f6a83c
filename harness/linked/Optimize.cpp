// opt, in process.
#include "formats/profile/InstrumentedProfile.h"
#include "harness/ProfileFlags.h"
#include "harness/linked/BuiltParts.h"
#include "harness/linked/KeptModules.h"
#include "harness/linked/Linked.h"
#include "harness/linked/Versions.h"
#include "support/Process.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace miscount::linked {

// opt declares this itself.
static cl::opt<bool> DisablesUnrolling("disable-loop-unrolling");

Error runPasses(const Job &J, Module &M, TargetMachine *Machine,
                StringRef ProfilePath, StringRef RemappingPath,
                Observation &Observed) {
  notePassesRun();
  std::optional<PGOOptions> PGO;
  if (!J.Profile.empty() && hasWholePipeline(J.Passes))
    PGO = sampleUseOptions(ProfilePath.str(),
                           J.Remapping.empty() ? "" : RemappingPath.str());
  if (ProfileRounds Rounds(J.Counters);
      Rounds.IsOfIR && hasWholePipeline(J.Passes)) {
    PGO = sampleUseOptions(ProfilePath.str(), "");
    PGO->Action = PGOOptions::IRUse;
    PGO->CSAction = Rounds.IsContextSensitive ? PGOOptions::CSIRUse
                                              : PGOOptions::NoCSAction;
    PGO->DebugInfoForProfiling = false;
  }

  PassInstrumentationCallbacks Callbacks;
  OptNoneInstrumentation SkipsOptNone(/*DebugLogging=*/false);
  SkipsOptNone.registerCallbacks(Callbacks);
  // opt ends at the first error, and later passes may rely on that.
  Callbacks.registerShouldRunOptionalPassCallback([&](StringRef, const auto &) {
    return Observed.Ending != Observation::Rejected;
  });
  PseudoProbeVerifier VerifiesProbes;
  VerifiesProbes.registerCallbacks(Callbacks);
  if (J.Detail == Job::PassByPass)
    recordStages(Callbacks, M, J.CutsStages, Observed);

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  PipelineTuningOptions Tuning;
  Tuning.LoopUnrolling = !DisablesUnrolling;
  PassBuilder Builder(Machine, Tuning, PGO, &Callbacks);
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);

  ModulePassManager Pipeline;
  if (Error Problem = Builder.parsePassPipeline(Pipeline, J.Passes))
    return Problem;
  // LLVM fills its table of names when first asked. A signal's handler that had
  // to do so would often die, as the time limit may strike inside malloc.
  Callbacks.getPassNameForClassName("");
  Pipeline.run(M, Modules);

  std::string Complaint;
  raw_string_ostream Stream(Complaint);
  if (Observed.finished() && verifyModule(M, &Stream)) {
    Observed.Ending = Observation::InvalidOutput;
    Observed.Log += Complaint;
  }
  return Error::success();
}

static Expected<ModuleInContext>
loadModule(const Job &J, TargetMachine *&Machine, Observation &Observed) {
  // A repeat must not share anything with the run that it is compared to.
  ModuleInContext Loaded = J.Passes == "sample-profile" && !J.Attempt
                               ? copyOfKeptModule(J.Modules[0])
                               : ModuleInContext();
  if (Loaded.M && reattachMachine(*Loaded.M, J.Flags, Machine)) {
    captureDiagnostics(*Loaded.Context, Observed);
    return Loaded;
  }
  ModuleInContext Parsed{std::make_shared<LLVMContext>()};
  captureDiagnostics(*Parsed.Context, Observed);
  if (Error Problem =
          parseModule(J.Modules[0], *Parsed.Context, J.Flags, false, Machine)
              .moveInto(Parsed.M))
    return Problem;
  return Parsed;
}

Error optimize(const Job &J, Observation &Observed) {
  MemoryFile Profile(J.Counters.empty() ? J.Profile : J.Counters),
      Remapping(J.Remapping);
  FlagList Flags = profileFlags(J, Profile.path(), Remapping.path());
  append_range(Flags, J.Flags);
  if (Error Problem = resetLLVM(Flags))
    return Problem;

  TargetMachine *Machine = nullptr;
  Expected<ModuleInContext> Loaded = loadModule(J, Machine, Observed);
  if (!Loaded)
    return Loaded.takeError();
  Module &M = *Loaded->M;
  if constexpr (isBuilt(Part::ProbeMerger))
    if (J.Passes == MergeProbeLocationsPass)
      mergeProbeLocations(M);
  if (!J.Passes.empty() && J.Passes != MergeProbeLocationsPass)
    if (Error Problem = runPasses(J, M, Machine, Profile.path(),
                                  Remapping.path(), Observed))
      return Problem;
  if (!Observed.finished())
    return Error::success();
  Observed.Output = printed(M);
  // Only what the verifier has seen may be kept.
  if (J.Profile.empty() && J.Passes != MergeProbeLocationsPass && !J.Attempt)
    keepModule(Observed.Output, std::move(*Loaded));
  return Error::success();
}

} // namespace miscount::linked
