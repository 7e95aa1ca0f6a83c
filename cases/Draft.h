// What a model is lowered to: a case, less the parts that only LLVM can supply.
#pragma once

#include "cases/Case.h"
#include "cases/Model.h"
#include "formats/profile/ProfileCapabilities.h"

namespace miscount {

/// What the LLVM that will run a case understands, and does by default.
struct Capabilities {
  bool OpaquePointers = true;
  /// Pseudo probes, and context-sensitive profiles with them.
  bool Probes = true;
  bool FlowSensitiveProfiles = true;
  /// MD5 names and partial profiles.
  bool ProfileFlags = true;
  /// The IR loader takes callers first by the profile's calls, not the IR's.
  bool OrdersByProfile = true;
  /// Probe, context-sensitive and pre-inlined profiles all turn profi on.
  bool ProfiForRichProfiles = true;
  /// A call to f.llvm.1 finds the nested profile of f.
  bool ElidesCalleeSuffixes = true;
  /// An indirect call's list of targets says which have been promoted.
  bool MarksPromotedTargets = true;
  /// profi charges for changing the counts of blocks, and nothing for edges.
  bool UniformProfiCosts = true;
  /// A block probe does not keep the discriminator of its line.
  bool ClearsProbeDiscriminators = true;
  /// llvm-profdata converts layouts, limits sizes and prints JSON.
  bool RewritesProfiles = true;
  /// Stale matching aligns calls by their longest common sequence.
  bool MatchesLongestSequence = true;
  /// With a probe profile, the loader looks for renamed functions unasked.
  bool MatchesRenamedFunctions = false;
  /// Its instrumentation and its indexed profiles are as we read and write
  /// them.
  bool InstrumentedProfiles = true;
  /// The major version, for tables that give each entry's first release.
  unsigned Version = 0;
  ProfileCapabilities Profiles;
  /// MIR has no stable syntax, and this says whether ours is understood.
  bool ReadsOurMIR = true;
  /// GlobalISel can select AMDGPU kernels.
  bool AMDGPUGlobalISel = true;
  /// The AMDGPU back end can select an atomic on scratch memory.
  bool ScratchAtomics = true;
  /// It has llvm.amdgcn.sched.barrier.
  bool SchedulingBarriers = true;
  /// An AMDGPU function may set its own limit on clusters.
  bool ClusterLimitPerFunction = true;
  /// It parses noundef, mustprogress and an sret that has a type.
  bool ModernAttributes = true;
  /// llvm-reduce has all the passes that we ask for.
  bool FullLLVMReduce = true;
  /// It has the coroutines, operand bundles and passes of our wider programs.
  bool WidePrograms = true;
  /// llvm.coro.end returns a flag.
  bool CoroutineEndHasResult = true;
  /// Text profiles may mark a function as flat, and list the vtables of a call.
  bool FlatProfiles = false, VTableRecords = false;
  /// Stale matching takes line profiles too.
  bool MatchesStaleLines = true;
  /// AMDGPU has sched_group_barrier and iglp_opt.
  bool SchedulingGroups = true;
  /// It has the levels Os and Oz. Without them, clang runs O2, and the
  /// functions' attributes ask for size.
  bool SizePipelines = true;
  /// A tree may be built without some back ends, and without the thin linker.
  bool X86 = true, AArch64 = true, AMDGPU = true, ThinLinker = true;
  /// It has an llvm-profgen that reads all that we write.
  bool ProfileGenerator = true;

  /// Why it cannot generate code for a program; empty if it can.
  StringRef whyNoProcessor() const {
    return X86 || AArch64 ? "" : "has no back end for x86 or AArch64";
  }
};

/// How to make a profile from a simulated run of a program.
struct ProfileRecipe {
  enum Shape : uint8_t { Nested, ContextSensitive, PreInlined };

  uint32_t Seed = 0;
  bool ByProbe = false;
  Shape Contexts = Nested;
  /// How many of the calls the trained build had inlined.
  uint8_t InlinedPercent = 0;
  /// Leaves out records of zero samples, as real profilers do.
  bool OmitZeros = false;
  /// How many of the records get a wrong count, or are lost.
  uint8_t NoisePercent = 0;
  /// Counts once more on the machine CFG that the first, second or third MIR
  /// loader sees.
  uint8_t MachineLoader = 0;
  /// How many of the records are lost, while the others stay true.
  uint8_t LostPercent = 0;
  /// Adds each pre-inlined profile to its callee's own as well.
  bool DuplicatesIntoBase = false;
  /// Lists a vtable for each target of an indirect call.
  bool RecordsVTables = false;
  /// How many of the functions without nested profiles are marked as flat.
  uint8_t FlatPercent = 0;
  /// Splits each count of the machine CFG by bits of later FS passes.
  bool HasLaterBits = false;

  void map(Fields &F) {
    F.number(1, Seed, UINT32_MAX);
    F.flag(2, ByProbe);
    F.number(3, Contexts, PreInlined);
    F.number(4, InlinedPercent, 100);
    F.flag(5, OmitZeros);
    F.number(6, NoisePercent, 100);
    F.number(7, MachineLoader, 3);
    F.number(8, LostPercent, 100);
    F.flag(9, DuplicatesIntoBase);
    F.flag(10, RecordsVTables);
    F.number(11, FlatPercent, 100);
    F.flag(12, HasLaterBits);
  }
};

/// A function that the training run enters from outside.
struct TrainingRoot {
  std::string Function;
  uint64_t Entries = 0;
};

struct Training {
  /// The IR of the build that was profiled.
  std::string Module;
  std::vector<TrainingRoot> Roots;
  ProfileRecipe Recipe;
};

/// How to give a program the weights of real runs.
struct WeightRecipe {
  /// How often each run is repeated. With Alike, all runs agree on some counts,
  /// such as a loop's.
  enum MixKind : uint8_t { Even, Uneven, OneHot, Sparse, Alike };
  /// How a branch's counts become its weights.
  enum FormKind : uint8_t { Counts, Probabilities, LowestTerms };

  uint32_t Seed = 0;
  MixKind Mix = Even;
  /// A root is entered about 1000 times two to this power.
  uint8_t Magnitude = 0;
  FormKind Form = Counts;
  /// Direct calls have counts, as the sample loader gives them.
  bool CountsCalls = false;
  /// The counts go into a sample profile, and not into the module.
  bool BySamples = false;
  bool OmitsSummary = false;

  void map(Fields &F) {
    F.number(1, Seed, UINT32_MAX);
    F.number(2, Mix, Alike);
    F.number(3, Magnitude, 28);
    F.number(4, Form, LowestTerms);
    F.flag(5, CountsCalls);
    F.flag(6, BySamples);
    F.flag(7, OmitsSummary);
  }
};

struct Draft {
  /// Has no profile yet if there is a Run.
  Case Partial;
  /// Passes that the modules go through before they become the case's.
  std::string SetupPasses;
  /// Merges the locations of some probes after the set-up passes.
  bool MergeProbeLocations = false;
  /// How many of the calls are then split into copies that share a probe.
  unsigned SplitCallPercent = 0;
  std::optional<Training> Run;
  /// The module is executed after the set-up passes, for its weights.
  std::optional<WeightRecipe> Weights;
};

} // namespace miscount
