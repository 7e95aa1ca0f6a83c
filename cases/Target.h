#pragma once

#include "support/Support.h"

namespace miscount {

/// Which part of LLVM a case runs through. This is only a key: code that wants
/// to know more asks definitionOf(), in TargetDefinition.h.
enum class Target : uint8_t {
#define MISCOUNT_TARGET(Key, Number, Name, Define) Key = Number,
#include "cases/Targets.def"
};

constexpr Target AllTargets[] = {
#define MISCOUNT_TARGET(Key, Number, Name, Define) Target::Key,
#include "cases/Targets.def"
};

/// For a case that only goes through opt, and whose target does not matter.
constexpr Target DefaultTarget = Target::IRLoader;

StringRef nameOf(Target T);
Expected<Target> parseTarget(StringRef Name);

} // namespace miscount
