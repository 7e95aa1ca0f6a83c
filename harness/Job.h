#pragma once

#include "cases/Case.h"
#include "harness/traces/RunCounts.h"

namespace miscount {

/// One run of one LLVM tool.
struct Job {
  enum ToolKind : uint8_t {
    /// opt: runs Passes and prints the IR.
    Optimize,
    /// llc: prints assembly, or MIR if a flag stops it early.
    Compile,
    /// llvm-profdata: writes Profile as Encoding says.
    ConvertProfile,
    /// Pre-link, thin link and back end over all Modules.
    ThinLink,
    /// LLVM's JIT: runs functions of all Modules, as Plan says.
    Execute,
    /// llvm-profgen: prints the profile that Samples give for Binary.
    GenerateProfile,
  };
  /// What to observe besides the usual output.
  enum DetailKind : uint8_t {
    Plain,
    /// Optimize: the module after each pass that changed it.
    PassByPass,
    /// Compile: an object file in place of assembly.
    ObjectFile,
    /// Compile: the machine code around each FS pass and MIR loader.
    FlowSensitivePasses,
    /// Compile: what the machine schedulers did.
    Schedulers,
    /// Compile: each function's weighted graph, whenever a pass has changed it.
    Probabilities,
  };

  ToolKind Tool = Optimize;
  DetailKind Detail = Plain;
  std::vector<std::string> Modules;
  bool IsMIR = false;
  /// As in Case. A Session encodes it before a harness sees the job.
  std::string Profile;
  ProfileEncoding Encoding;
  std::string Remapping;
  std::string Passes;
  FlagList Flags;
  /// Tells repeats of a job apart. Each gets another heap layout.
  unsigned Attempt = 0;
  /// Unless zero, code generation may end without output once the watched
  /// passes of this step have run. For FS passes a step is MachineStep::FSPass.
  uint8_t LastStep = 0;
  static constexpr uint8_t LastWatchedStep = 7;
  ExecutionPlan Plan;
  /// With PassByPass, a stage may hold only the functions that its pass worked
  /// on.
  bool CutsStages = false;
  /// As in Case.
  std::string Counters{};
  /// An executable, and what `perf script` prints of its run.
  std::string Binary{}, Samples{};

  template <typename Archive> void fields(Archive &A) {
    A(Tool, Detail, Modules, IsMIR, Profile, Encoding, Remapping, Passes,
      static_cast<std::vector<std::string> &>(Flags), Attempt, LastStep, Plan,
      CutsStages, Counters, Binary, Samples);
  }

  /// Whether what LLVM prints is asked for. Only a child's prints are kept.
  bool prints() const {
    return Flags.isOn("print-after-all") ||
           StringRef(Passes).contains("print<");
  }
  /// Whether the profile must go through llvm-profdata before the tool runs.
  bool needsEncoding() const {
    return Tool != ConvertProfile && !Profile.empty() &&
           Encoding.Format != ProfileFormat::Text;
  }
  /// The job that does so.
  Job encodingJob() const {
    return {ConvertProfile, Plain, {}, false, Profile, Encoding};
  }
};

/// What Job::Samples calls Job::Binary.
constexpr StringRef ProfiledBinaryName = "program";

/// Stands alone in Job::Passes, and LLVM's tools lack it.
constexpr StringRef MergeProbeLocationsPass = "miscount-merge-probe-locations";

/// Whether \p Passes holds one of LLVM's whole pipelines, such as default<O2>.
inline bool hasWholePipeline(StringRef Passes) {
  return Passes.contains("default<") || Passes.contains("lto<") ||
         Passes.contains("lto-pre-link<");
}

} // namespace miscount
