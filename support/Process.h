// Child processes. LLVM's own ExecuteAndWait limits only wall-clock time, which
// on a loaded machine would turn slow runs into hangs.
#pragma once

#include "harness/Job.h"
#include "harness/Observation.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace miscount {

/// A file that lives in memory, for LLVM's readers and for children's output.
class MemoryFile {
public:
  explicit MemoryFile(StringRef Contents = "");
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile();

  int descriptor() const { return Descriptor; }
  std::string path() const { return cat("/proc/self/fd/", Descriptor); }
  void append(StringRef Contents);
  std::string read() const;

private:
  int Descriptor;
};

struct ChildResult {
  /// Minus the signal's number, if a signal ended it.
  int Status = 0;
  bool TimedOut = false;
  /// Standard output and error together.
  std::string Log;
};

/// Runs \p Body in a forked child, with \p Seconds of processor time and 4 GiB
/// of memory. The child dies with this process.
ChildResult runChild(llvm::function_ref<int()> Body, unsigned Seconds);

/// Runs a program in the same way, in \p Folder.
ChildResult runProgram(StringRef Program, ArrayRef<std::string> Arguments,
                       StringRef Folder, unsigned Seconds);

/// Replaces this process with \p Program. Returns only on failure, with 127.
int execute(StringRef Program, ArrayRef<std::string> Arguments);

/// \p Base seconds, and one more for each 20 kB of input.
unsigned timeLimitFor(const Job &J, unsigned Base);

/// How a tool's run ended, going by its status and its last words.
Observation::EndingKind endingOf(const ChildResult &Child);

} // namespace miscount
