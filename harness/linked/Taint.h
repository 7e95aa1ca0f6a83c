#pragma once

#include "harness/Job.h"

namespace miscount::linked {

/// Whether \p J may leave its process in a state that changes later jobs, which
/// would then get the blame. Such a job has to run in a child.
inline bool mayTaintProcess(const Job &J, bool HasFixes = false) {
  // These strategies of iglp_opt keep their counts in static variables.
  static constexpr StringRef Lasting[] = {"iglp.opt(i32 1)", "iglp.opt(i32 2)",
                                          "IGLP_OPT 1", "IGLP_OPT 2"};
  // With these, known bugs of AMDGPU's schedulers write to freed memory.
  static constexpr StringRef Fixed[] = {"ds.gws.", "BUNDLE", "DILocalVariable"};
  return llvm::any_of(J.Modules, [&](StringRef Module) {
    auto Has = [&](StringRef Text) { return Module.contains(Text); };
    return (Has("amdgcn") || Has("amdgpu")) &&
           (llvm::any_of(Lasting, Has) ||
            (!HasFixes && llvm::any_of(Fixed, Has)));
  });
}

} // namespace miscount::linked
