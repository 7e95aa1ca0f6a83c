// Asks clang's driver what a compile command would run.
#pragma once

#include "cli/build/FrontendJob.h"

namespace miscount {

/// The jobs of \p Command: several if it offloads, and none for assembly or a
/// header. Touches no file of the build.
Expected<std::vector<FrontendJob>>
frontendJobsOf(const CompileCommand &Command);

} // namespace miscount
