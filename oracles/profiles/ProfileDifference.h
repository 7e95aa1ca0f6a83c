#pragma once

#include "formats/profile/Profile.h"

namespace miscount {

/// The first record that one profile has and another lacks.
struct ProfileDifference {
  /// "function", "inlinee", "count", "call-target", "checksum" or "attributes".
  StringRef Part;
  /// The lines that lead to it from the function's header, and then itself.
  std::vector<std::string> Path;
  /// Whether it is the actual profile that lacks it.
  bool IsMissing = true;

  /// FileCheck lines that the expected profile matches as text.
  std::vector<std::string> checks() const;
};

std::optional<ProfileDifference> compareProfiles(const Profile &Expected,
                                                 const Profile &Actual);

} // namespace miscount
