#pragma once

#include "support/Support.h"

namespace miscount {

/// Which part of LLVM a case runs through. The numbers are stored in models.
enum class Target : uint8_t {
  IRLoader,
  MIRLoader,
  Probes,
  ThinLTO,
  ProfileIO,
  AMDGPUSched,
};

constexpr Target AllTargets[] = {Target::IRLoader,  Target::MIRLoader,
                                 Target::Probes,    Target::ThinLTO,
                                 Target::ProfileIO, Target::AMDGPUSched};

StringRef nameOf(Target T);
Expected<Target> parseTarget(StringRef Name);

} // namespace miscount
