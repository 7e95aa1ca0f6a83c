#pragma once

#include "harness/Job.h"
#include "harness/Observation.h"
#include "support/Process.h"

namespace miscount {

/// Why a run did not finish, read from its log.
struct Death {
  /// Such as "assertion", "segmentation-fault" or "fatal-error".
  std::string Kind;
  /// The running pass and the message, without names or numbers.
  std::string Place;
  /// The line that says most.
  std::string Message;
};

Death describeDeath(const Observation &Observed);

/// \p Base seconds, and one more for each 20 kB of input.
unsigned timeLimitFor(const Job &J, unsigned Base);

/// How a tool's run ended, going by its status and its last words.
Observation::EndingKind endingOf(const ChildResult &Child);

} // namespace miscount
