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

/// The innermost pass of a stack dump, without its parameters.
std::string runningPass(StringRef Log);

/// \p Base seconds, and one more for each 20 kB of input.
unsigned timeLimitFor(const Job &J, unsigned Base);

/// The observation of a run that \p Cause kept from saying anything.
Observation troubled(std::string Cause);

/// What kept \p Program from running properly, if it was the machine and not
/// the input: a full disk, a missing library, a signal from outside.
std::string troubleOf(StringRef Program, const ChildResult &Child);

/// How a tool's run ended, going by its status and its last words.
Observation::EndingKind endingOf(const ChildResult &Child);

} // namespace miscount
