#pragma once

#include "harness/Job.h"

namespace miscount {

/// The options that hand a job its profile, as opt or llc take them.
FlagList profileFlags(const Job &J, StringRef ProfilePath,
                      StringRef RemappingPath);

} // namespace miscount
