#pragma once

#include "harness/traces/ScheduleTrace.h"

namespace miscount {

/// The waves that fit with the registers that \p Stage has left in use, up to
/// what the function had to begin with.
inline unsigned wavesAfter(const ScheduledFunction &F,
                           const SchedulerStage &Stage, bool WithLone = true) {
  unsigned Waves = F.Stages[0].ClaimedWaves;
  for (const RegionPressure &Region : Stage.Regions)
    if (Region.Waves && (WithLone || !Region.IsLone))
      Waves = std::min(Waves, Region.Waves);
  return Waves;
}

} // namespace miscount
