// A finding as one file that LLVM's test runner can run.
#pragma once

#include "harness/tools/Script.h"
#include "oracles/Finding.h"
#include "reducers/Tidy.h"

namespace miscount {

struct ChildResult;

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
  /// \p Log gets what the command that failed printed, with its stack.
  Result runWith(StringRef ToolFolder, std::string *Log = nullptr) const;

  struct Step {
    /// For a shell in the folder of the files.
    std::string Command;
    /// Whether the bug is what makes it fail.
    bool Decides = false;
  };
  std::vector<Step> Steps;
  std::vector<Script::File> Files;
  /// For the REQUIRES line.
  std::vector<std::string> Features;
  bool NeedsAssertions = false;

private:
  void addFile(const Script::File &File);
  std::string addRun(const Job &J, StringRef Prefix);
  void addChecks(StringRef Output);
  bool showsBug(const ChildResult &Failed) const;

  Finding Found;
  unsigned Major;
};

/// What the test of \p Found holds.
Size sizeInTest(const Finding &Found);

} // namespace miscount
