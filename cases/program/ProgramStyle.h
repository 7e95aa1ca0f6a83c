#pragma once

#include "cases/program/Program.h"
#include "support/Random.h"

namespace miscount {

/// What differs among the targets whose cases are programs.
struct ProgramStyle {
  /// What Program::Usual and Program::Bare stand for.
  StringRef UsualPipeline = "sample-profile", BarePipeline = "sample-profile";
  bool AlwaysHasProbes = false;
  /// Its programs may have coroutines, late discriminators and -O0, which
  /// matter only to probes.
  bool StrainsProbes = false;
  /// Its programs are trained and built for the MIR loaders.
  bool ForMIRLoaders = false;

  /// The share of generated programs that have each feature.
  struct {
    unsigned GivenWeights = 8;
    unsigned ThinBlocks = 10;
    unsigned FlowSensitiveMode = 10;
    unsigned FlowSensitiveProfile = 8;
    unsigned MergedProbeLocations = 25;
    unsigned OtherPipeline = 6;
    unsigned MovingPasses = 8;
    unsigned TailCalls = 3;
  } Percent;

  /// Changes generated settings to suit a program as large as Csmith's.
  void (*SuitCsmith)(Program &, Random &) = [](Program &Settings, Random &Rng) {
    if (Rng.percent(25))
      Settings.Pipeline = Program::O3;
  };
};

/// \p P without what \p Style leaves out, or \p Caps cannot express.
Program admitted(Program P, const ProgramStyle &Style,
                 const Capabilities &Caps);

Draft lowerProgram(const Program &P, const ProgramStyle &Style,
                   const Capabilities &Caps);

} // namespace miscount
