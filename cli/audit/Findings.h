// From the causes of a real run to the result of an audit.
#pragma once

#include "cli/Options.h"
#include "cli/audit/AuditResult.h"
#include "oracles/audit/Blame.h"

namespace miscount {

/// The result has a cause for each of \p Causes, in their order.
AuditResult resultOf(const audit::RealRun &Run, ArrayRef<audit::Cause> Causes);

/// Has check judge the files in which a pass may have made a mistake. That
/// tells a bug from an estimate, names it if it is known, and gives a case to
/// reduce.
void checkSuspects(const audit::RealRun &Run, ArrayRef<audit::Cause> Causes,
                   const Options &O, AuditResult &Result);

} // namespace miscount
