// How a finding in a scheduler is worded and shown with llc.
#pragma once

#include "harness/Session.h"
#include "oracles/Finding.h"

namespace miscount {

/// Such as "k, bb.0, before register allocation".
std::string whereScheduled(const ScheduledFunction &F, unsigned Block);

/// Matches the printed instruction, which has flags and classes besides \p
/// Text.
std::string patternOfInstruction(StringRef Text, bool NamesRegisters);

/// \p Compiled's job, stopped after \p Pass so that it prints MIR.
Job stoppedAfter(const Run &Compiled, StringRef Pass);

struct RunsAround {
  const Run &Before, &After;
};
/// What llc prints before and after \p Pass; absent if that does not run.
std::optional<RunsAround> printAround(StringRef Pass, const Run &Compiled,
                                      Session &S);

/// Checks in the scheduler's debug log that it does or does not link \p A and
/// \p B.
Witness linkWitness(const Run &Compiled, const ScheduledFunction &F,
                    const ClusterStep &Step, const RegionAccess &A,
                    const RegionAccess &B, bool ShouldLink);

} // namespace miscount
