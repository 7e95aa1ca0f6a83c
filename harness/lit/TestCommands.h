// The opt and llc commands of a lit test, as cases.
#pragma once

#include "harness/Harness.h"

namespace miscount {

struct TestCommand {
  unsigned Line = 0;
  bool IsLlc = false;
  /// Why it is no case, without the names of files; empty if it is one.
  std::string Problem;
  /// Without a target. Options that only choose what is printed are left out.
  Case Given;
};

/// Unless \p Trusts, a command has a problem if it might load code or touch a
/// file. Its passes are those of a module.
Expected<std::vector<TestCommand>> readTestCommands(StringRef Path,
                                                    Harness &LLVM, bool Trusts);

} // namespace miscount
