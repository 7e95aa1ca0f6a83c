#pragma once

#include "oracles/amdgpu/waits/WaitCode.h"

namespace miscount::waits {

/// Whether \p Next has to wait for \p Earlier, which is in flight as \p As.
/// Absent if it need not, and Caution::None if it must.
std::optional<Caution> hazardBetween(const WaitCode &Code, const Step &Earlier,
                                     Step::Issue As, const Step &Next);

} // namespace miscount::waits
