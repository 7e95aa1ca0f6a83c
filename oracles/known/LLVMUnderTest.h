#pragma once

#include "harness/Session.h"
#include "harness/tools/Release.h"
#include <map>

namespace miscount {

struct KnownBug;

/// The LLVM that known bugs are tried on. An entry is retired once its own case
/// clearly passes there, so that a fixed bug is new if it comes back.
class LLVMUnderTest {
public:
  /// \p LLVM must outlive this.
  explicit LLVMUnderTest(Harness &LLVM);

  /// The same LLVM, such that a crash does not take this process along.
  Harness &isolated() { return Isolated ? *Isolated : Given; }

  /// The same LLVM with the known bugs' fixes; null if there is none.
  Harness *fixed();
  Harness *release() const { return releaseOf(Given); }
  /// Whether release() leaves other functions for \p J. \p Earlier may hold
  /// this LLVM's own run.
  bool differsFromRelease(const Job &J, const Session *Earlier);
  bool hasFixFor(const KnownBug &Bug);

  /// Runs the case of \p Bug, unless some process has done so before.
  bool isRetired(const KnownBug &Bug);
  /// Runs nothing.
  bool isKnownToBeRetired(const KnownBug &Bug);

private:
  bool isTakenAtItsWord(const KnownBug &Bug);
  /// Empty if this LLVM has no files to know it by.
  std::string cacheFileOf(const KnownBug &Bug);
  std::optional<bool> recall(const KnownBug &Bug);

  Harness &Given;
  std::unique_ptr<Harness> Isolated;
  /// Looked for when it is first needed.
  std::optional<std::unique_ptr<Harness>> Fixed;
  std::vector<std::string> Fixes;
  /// The findings of one case come in a row.
  std::optional<std::pair<Job, bool>> LastCompared;
  /// Taken at the start, as a rebuild may replace the files later.
  std::string Identity;
  /// By the entry's folder.
  std::map<std::string, bool> Retired;
};

} // namespace miscount
