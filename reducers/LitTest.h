// A finding as one file that LLVM's test runner can run.
#pragma once

#include "harness/tools/Script.h"
#include "oracles/Finding.h"
#include "reducers/Tidy.h"

namespace miscount {

/// Fails on an LLVM that has the bug, and passes on one that does not.
class LitTest {
public:
  /// Spells the test for LLVM \p Major.
  LitTest(const Finding &Found, unsigned Major);

  /// "reproducer.ll" or "reproducer.mir".
  std::string fileName() const;
  std::string text() const;

  enum Result { Passes, Fails, CannotRun };
  /// Runs the test's commands with the tools in \p ToolFolder.
  Result runWith(StringRef ToolFolder) const;

  struct Step {
    /// For a shell in the folder of the files.
    std::string Command;
    /// Whether the bug is what makes it fail.
    bool Decides = false;
  };
  std::vector<Step> Steps;
  std::vector<Script::File> Files;
  bool NeedsAssertions = false;

private:
  void addFile(const Script::File &File);
  std::string addRun(const Job &J, StringRef Prefix);
  void addChecks(StringRef Output);

  Finding Found;
  unsigned Major;
};

/// What the test of \p Found holds.
Size sizeInTest(const Finding &Found);

} // namespace miscount
