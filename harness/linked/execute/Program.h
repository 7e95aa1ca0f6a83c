// The modules of an Execute job, made ready for the JIT.
#pragma once

#include "harness/Job.h"
#include "harness/linked/execute/Confine.h"
#include "llvm/ExecutionEngine/Orc/ThreadSafeModule.h"

namespace miscount::linked {

struct Program {
  std::optional<Environment> Shared;
  std::vector<ConfinedModule> Modules;
  llvm::orc::ThreadSafeModule Code;

  /// Fills in WhySkipped and WhyLoose of \p Result too.
  Error prepare(const Job &J, const llvm::DataLayout &Layout,
                RunCounts &Result);
  /// The name of the function that starts \p Root in one module.
  static std::string startOf(size_t Module, StringRef Root) {
    return cat("root", Module, ".", Root);
  }
};

} // namespace miscount::linked
