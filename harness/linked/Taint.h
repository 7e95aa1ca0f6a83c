#pragma once

#include "harness/Job.h"

namespace miscount::linked {

/// Whether \p J may leave its process in a state that changes later jobs, which
/// would then get the blame. Such a job has to run in a child.
inline bool mayTaintProcess(const Job &J) {
  static constexpr StringRef Triggers[] = {
      // AMDGPU's schedulers have bugs with these that write to freed memory.
      "ds.gws.", "BUNDLE", "DILocalVariable",
      // These strategies of iglp_opt keep their counts in static variables.
      "iglp.opt(i32 1)", "iglp.opt(i32 2)", "IGLP_OPT 1", "IGLP_OPT 2"};
  return llvm::any_of(J.Modules, [](StringRef Module) {
    return (Module.contains("amdgcn") || Module.contains("amdgpu")) &&
           llvm::any_of(Triggers,
                        [&](StringRef Text) { return Module.contains(Text); });
  });
}

} // namespace miscount::linked
