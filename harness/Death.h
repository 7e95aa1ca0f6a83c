#pragma once

#include "harness/Observation.h"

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

Death describeDeath(const Observation &Seen);

} // namespace miscount
