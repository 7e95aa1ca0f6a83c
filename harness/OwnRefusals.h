// The logs of the jobs that a session rejects by itself.
#pragma once

#include "harness/Harness.h"

namespace miscount {

inline constexpr char AvoidedLog[] = "avoided for a known bug";
inline constexpr char TooSlowToWatchLog[] =
    "error: LLVM finishes, but not within the limits while miscount watches "
    "it; try a higher --time-limit";

/// Such a rejection says nothing about LLVM.
inline bool isOwnRefusal(const Observation &Observed) {
  return Observed.Log == AvoidedLog || Observed.Log == TooSlowToWatchLog;
}

} // namespace miscount
