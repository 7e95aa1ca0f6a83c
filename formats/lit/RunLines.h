// The RUN lines of a lit test, as words. Nothing here runs them.
#pragma once

#include "support/Support.h"

namespace miscount {

struct ShellCommand {
  /// Where its RUN line starts, from one.
  unsigned Line = 0;
  /// Without quotes. Those of lit's substitutions that are paths remain.
  std::vector<std::string> Words;
  /// The files after "<" and ">"; empty without one.
  std::string Input, Output;
  /// It reads what the command before it prints.
  bool IsPiped = false;
};

/// A condition of %if is taken to be false.
std::vector<ShellCommand> readRunLines(StringRef Test);

/// Whether the test says that it fails on any machine.
bool isExpectedToFail(StringRef Test);

} // namespace miscount
