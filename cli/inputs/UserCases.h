#pragma once

#include "harness/Session.h"

namespace miscount {

/// Makes a case of \p Given for \p Wanted, or else for each target that
/// applies, with that target's usual passes and options filled in.
Expected<std::vector<Case>>
casesForUserFile(const Case &Given, std::optional<Target> Wanted, Session &S);

} // namespace miscount
