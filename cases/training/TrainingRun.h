// The exact counts of a run, and the profile that a profiler would make of it.
#pragma once

#include "cases/Draft.h"
#include "cases/training/FlowGraph.h"

namespace miscount {

/// All executions of a function in one calling context.
struct Activation {
  struct Call {
    const ir::Instruction *Instruction = nullptr;
    const ir::Function *Callee = nullptr;
    uint64_t Count = 0;
    /// Holds one activation, or none if the callee was not sampled.
    std::vector<Activation> Inside;
  };

  const ir::Function *Function = nullptr;
  uint64_t Entries = 0;
  Flow Counts;
  std::vector<Call> Calls;
};

using TrainingRun = std::vector<Activation>;

/// Runs \p M from \p Roots, following calls down to a bounded depth.
TrainingRun simulateTraining(const ir::Module &M, ArrayRef<TrainingRoot> Roots,
                             uint32_t Seed);

/// Writes the profile of \p Run. For one by probe, \p M has its probes.
Profile recordProfile(const ir::Module &M, const TrainingRun &Run,
                      const ProfileRecipe &Recipe, bool FlowSensitiveMode);

/// Drops \p Percent of the records, and a third as many of the functions.
void loseRecords(Profile &P, unsigned Percent, uint32_t Seed);

/// Makes \p Percent of the records wrong, as sampling error would and worse.
void addNoise(Profile &P, unsigned Percent, uint32_t Seed);

} // namespace miscount
