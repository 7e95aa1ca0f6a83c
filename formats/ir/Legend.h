// What the opaque numbers of probes and profiles stand for.
#pragma once

#include "support/Support.h"

namespace miscount {

/// \p Text with "GUID(f)" for each GUID of a name that stands in \p Sources,
/// which are modules or profiles.
std::string withNamesForGuids(StringRef Text, ArrayRef<StringRef> Sources);

/// Such as "direct call probe 3 at 100%"; empty if it is no call probe.
std::string describeCallProbe(uint32_t Discriminator);

/// Such as "base 2, FS pass 1: 5".
std::string describeFSBits(uint32_t Discriminator);

/// Each GUID, call probe and probe factor in \p Text, with its meaning.
std::vector<std::pair<std::string, std::string>> legendOf(StringRef Text);

} // namespace miscount
