#pragma once

#include "harness/Session.h"

namespace miscount {

/// Has LLVM write the profile \p Bytes as text.
inline Job decodingJob(StringRef Bytes) {
  return {Job::ConvertProfile, Job::Plain, {}, false, Bytes.str()};
}

/// Hashed names stay in decimal. Absent if LLVM cannot decode the profile.
inline std::optional<StringRef> profileAsText(const Case &C, Session &S) {
  if (!isBinaryProfile(C.Profile))
    return C.Profile;
  const Observation &Seen = S.run(decodingJob(C.Profile)).Seen;
  return Seen.finished() ? std::optional<StringRef>(Seen.Output) : std::nullopt;
}

} // namespace miscount
