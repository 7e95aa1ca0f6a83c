#include "cases/Target.h"

namespace miscount {

static constexpr StringRef Names[] = {"ir-loader",  "mir-loader",
                                      "probes",     "thinlto",
                                      "profile-io", "amdgpu-sched"};

StringRef nameOf(Target T) { return Names[static_cast<unsigned>(T)]; }

Expected<Target> parseTarget(StringRef Name) {
  for (Target T : AllTargets)
    if (nameOf(T) == Name)
      return T;
  return failure("unknown target '" + Name + "'; the targets are " +
                 llvm::join(ArrayRef(Names), ", "));
}

} // namespace miscount
