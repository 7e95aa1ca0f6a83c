// Building and running programs on this machine.
#pragma once

#include "cases/training/TrainingRun.h"
#include "harness/Session.h"

namespace miscount {

/// Links the object of a Compile job with \p Clang, beside a C source if one is
/// given, and runs it. Gives its output, or how it died; nothing if it was
/// still running after \p Seconds.
Expected<std::optional<std::string>> runNatively(StringRef Object,
                                                 StringRef Clang,
                                                 unsigned Seconds,
                                                 StringRef Source = "");

/// One run of a program without recursion or indirect calls, counted in every
/// calling context.
class NativeRun {
public:
  /// \p Module is as opt prints it. Gives nothing if it runs too long.
  static Expected<std::optional<NativeRun>> of(StringRef Module,
                                               StringRef Clang, Session &S);

  /// What the program printed.
  std::string Output;
  /// The counts on \p M, which has the same blocks and calls as the module that
  /// ran. Edges are not counted.
  TrainingRun on(const ir::Module &M) const;

private:
  std::string Counts;
};

} // namespace miscount
