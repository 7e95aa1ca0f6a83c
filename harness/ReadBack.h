#pragma once

#include "cases/Support.h"

namespace miscount {

/// As the Passes of a ConvertProfile job: reads the written profile again, and
/// gives it as text. One job holds both steps so that one test can show both.
constexpr StringRef ReadBackStep = "read-back";

} // namespace miscount
