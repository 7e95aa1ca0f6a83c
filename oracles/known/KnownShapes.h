#pragma once

#include "harness/Job.h"

namespace miscount {

/// A property of the input that a known bug needs. It keeps a broad signature
/// from hiding other bugs, and lets fuzzing avoid hangs and memory errors.
using KnownShape = bool (*)(const Job &);

/// Null for an unknown name.
KnownShape findKnownShape(StringRef Name);

} // namespace miscount
