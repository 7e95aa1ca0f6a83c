#pragma once

#include "harness/Harness.h"

namespace miscount {

/// Whether \p Flag names a library for opt to load.
bool loadsPlugin(StringRef Flag);
inline bool hasPlugin(const FlagList &Flags) {
  return llvm::any_of(Flags, loadsPlugin);
}

/// \p Linked, but for the jobs with a plugin. A plugin needs the symbols that
/// only LLVM's own tools export, so those jobs go to them.
std::unique_ptr<Harness> withToolsForPlugins(std::unique_ptr<Harness> Linked);

} // namespace miscount
