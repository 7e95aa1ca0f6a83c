// The steps of a thin link. Pre-link and back end are ordinary runs of opt, so
// a bug in either has the same signature as in any other target.
#pragma once

#include "harness/Session.h"

namespace miscount {

/// Runs the case's passes on one of its modules. If none of them loads the
/// profile, LLVM's pre-link pipeline follows.
const Run &runPreLink(const Case &C, size_t Index, Session &S);

/// Summarises the pre-linked modules, links the summaries and imports.
const Run &runThinLink(const Case &C, Session &S);

/// Runs the back ends too. Returns the thin link if all of them finish.
const Run &runBackEnds(const Case &C, Session &S);

} // namespace miscount
