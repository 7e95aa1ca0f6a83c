// Runs under limits. LLVM's own ExecuteAndWait limits only wall-clock time,
// which on a loaded machine would turn slow runs into hangs.
#pragma once

#include "support/MemoryFile.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace miscount {

struct ChildResult {
  /// Minus the signal's number, if a signal ended it.
  int Status = 0;
  bool TimedOut = false;
  /// Standard output and error together.
  std::string Log;
};

/// The time on the clock in which even a loaded machine gives \p Seconds.
constexpr unsigned usualWaitSeconds(unsigned Seconds) {
  return 60 + 20 * Seconds;
}

/// Gives this process 4 GiB of memory, and no core dump.
void limitMemory();

/// Runs \p Body in a forked child, with \p Seconds of processor time and 4 GiB
/// of memory. The child dies with this process. \p WaitSeconds limits the time
/// on the clock, which by default is ample for a loaded machine.
ChildResult runChild(llvm::function_ref<int()> Body, unsigned Seconds,
                     unsigned WaitSeconds = 0);

/// Runs a program in the same way, in \p Folder.
ChildResult runProgram(StringRef Program, ArrayRef<std::string> Arguments,
                       StringRef Folder, unsigned Seconds,
                       unsigned WaitSeconds = 0);

/// Replaces this process with \p Program. Returns only on failure, with 127.
int execute(StringRef Program, ArrayRef<std::string> Arguments);

} // namespace miscount
