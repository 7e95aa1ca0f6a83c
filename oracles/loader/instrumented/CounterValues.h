#pragma once

#include "formats/profile/InstrumentedProfile.h"
#include "harness/weights/SiteCounts.h"

namespace miscount {

/// What the runtime would write for \p Instrumented, which pgo-instr-gen has
/// made, after runs with \p Counts. Absent at a counter that is not understood.
std::optional<std::vector<FunctionCounters>>
counterValuesOf(const ir::Module &Instrumented, const SiteCounts &Index,
                ArrayRef<double> Counts);

} // namespace miscount
