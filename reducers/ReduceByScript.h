#pragma once

#include "harness/Harness.h"
#include "reducers/Search.h"

namespace miscount {

/// Reduces one module and its profile while a user's script exits with zero.
struct ScriptReducer {
  Harness &LLVM;
  /// An absolute path. It runs in a fresh folder that holds the files, and gets
  /// their paths as its arguments.
  std::string Script;
  std::string ModuleName, ProfileName;
  SearchSettings Settings;

  /// Fails if the script finds nothing in \p Start.
  Expected<Case> reduce(const Case &Start) const;
};

/// The profile of \p C in the format that its encoding names.
Expected<std::string> encodedProfile(const Case &C, Harness &LLVM);

} // namespace miscount
