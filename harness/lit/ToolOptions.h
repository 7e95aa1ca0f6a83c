// The words of a command of opt or llc, sorted by what they are for.
#pragma once

#include "cases/Case.h"

namespace miscount {

struct ToolOptions {
  /// \p Words start with the tool, and must outlive this.
  explicit ToolOptions(ArrayRef<std::string> Words);

  /// These are words of the command, in which lit has substituted nothing.
  std::vector<StringRef> Inputs;
  StringRef Output, Profile, Remapping;
  StringRef DataLayout;
  bool IsMIR = false;
  /// Without the passes that only print.
  std::string Passes;
  /// Those that bear on the code.
  FlagList Flags;
};

} // namespace miscount
