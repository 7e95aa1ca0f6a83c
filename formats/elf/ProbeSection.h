// The pseudo probes of an executable, read without LLVM's decoder.
#pragma once

#include "formats/elf/Executable.h"
#include "formats/profile/Profile.h"

namespace miscount {

struct PlacedProbe {
  /// Its inline context, outermost first. The last frame has the probe's own id
  /// and discriminator.
  std::vector<ContextFrame> Path;
  bool IsCall = false;
};

using ProbesByAddress = std::multimap<uint64_t, PlacedProbe>;

Expected<ProbesByAddress> readProbes(const Executable &Binary);

} // namespace miscount
