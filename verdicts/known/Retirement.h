#pragma once

#include "harness/Session.h"
#include <map>

namespace miscount {

struct KnownBug;

/// An entry is retired on an LLVM once its own case clearly passes there,
/// so that a fixed bug is new if it comes back.
class Retirement {
public:
  /// \p LLVM must outlive this.
  explicit Retirement(Harness &LLVM);

  /// The same LLVM, such that a crash does not take this process along.
  Harness &isolated() { return Isolated ? *Isolated : Given; }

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
  /// Taken at the start, as a rebuild may replace the files later.
  std::string Identity;
  /// By the entry's folder.
  std::map<std::string, bool> Retired;
};

} // namespace miscount
