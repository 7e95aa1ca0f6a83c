// The model of the target `training`: a computation with source lines and a
// `main`, and how it is built for profiling.
#pragma once

#include "cases/computation/Computation.h"

namespace miscount {

struct TrainedProgram {
  enum PipelineKind : uint8_t {
    /// Those of the computation.
    OwnPasses,
    O1,
    O2,
    O3,
    ThinLTO,
    FullLTO,
  };

  Computation Source;
  PipelineKind Pipeline = OwnPasses;
  bool HasProbes = false, IsFlowSensitive = false, IsForSize = false;
  /// A coin is a leaf that loops, with nothing to set up.
  bool CoinsLoop = false;
  /// How many statements share the line before them.
  uint8_t SharedLinePercent = 0;
  /// How often `main` calls the first function, less one.
  uint8_t Rounds = 0;
  /// It chooses the lines, and the arguments of those calls.
  uint32_t Seed = 0;
  /// Positions in trainingOptions().
  std::vector<uint8_t> Options;

  void map(Fields &F) {
    F.record(1, Source);
    F.number(2, Pipeline, FullLTO);
    F.flag(3, HasProbes);
    F.flag(4, IsFlowSensitive);
    F.flag(5, IsForSize);
    F.number(6, SharedLinePercent, 100);
    F.number(7, Rounds, 63);
    F.number(8, Seed, UINT32_MAX);
    F.numbers(9, Options, 31, 4);
    F.flag(10, CoinsLoop);
  }
};

ArrayRef<StringRef> trainingOptions();

Draft lowerTrainedProgram(const Node &Root, const Capabilities &Caps);

} // namespace miscount
