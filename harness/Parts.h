// The parts of a program that links LLVM. One that does not build on some LLVM
// is left out (cmake/Parts.cmake), and the rest runs without it.
#pragma once

#include "harness/Harness.h"

namespace miscount {

enum class Part : uint8_t {
  X86,
  AArch64,
  AMDGPU,
  CodeGenerator,
  ProfileTools,
  ThinLinker,
  SchedulerWatcher,
  FlowSensitiveWatcher,
  ProbeMerger,
  MIRNames,
  ColumnWidth,
  Executor,
  NewPassManager,
  FlowTracer,
  StageWatcher,
};

/// Such as "the scheduler watcher".
inline StringRef partName(Part Which) {
  static constexpr StringRef Names[] = {
      "the x86 back end",
      "the AArch64 back end",
      "the AMDGPU back end",
      "the code generator",
      "the profile tools",
      "the thin linker",
      "the scheduler watcher",
      "the FS discriminator watcher",
      "the probe merger",
      "the cache of MIR names",
      "the quick column count",
      "the executor",
      "code generation under the new pass manager",
      "the tracer of probabilities",
      "the watcher of scheduling stages"};
  return Names[unsigned(Which)];
}

/// What \p J needs beside a back end.
inline std::vector<Part> partsFor(const Job &J) {
  if (J.Tool == Job::ConvertProfile)
    return {Part::ProfileTools};
  if (J.Tool == Job::Execute)
    return {Part::Executor};
  if (J.Tool == Job::ThinLink)
    return {Part::ThinLinker};
  if (J.Tool == Job::Optimize)
    return std::vector<Part>(J.Passes == MergeProbeLocationsPass,
                             Part::ProbeMerger);
  std::vector<Part> Needed = {Part::CodeGenerator};
  if (J.Detail == Job::Schedulers)
    Needed.push_back(Part::SchedulerWatcher);
  if (J.Detail == Job::FlowSensitivePasses)
    Needed.push_back(Part::FlowSensitiveWatcher);
  if (J.Detail == Job::Probabilities)
    Needed.push_back(Part::FlowTracer);
  return Needed;
}

} // namespace miscount
