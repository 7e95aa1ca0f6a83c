#pragma once

#include "cli/Options.h"
#include "verdicts/known/KnownBugs.h"
#include <set>

namespace miscount {

/// One file or finding from the command line.
struct Input {
  std::string Path;
  /// One for each target that applies, the main one first.
  std::vector<Case> Cases;
  std::optional<Model> Source;
  /// What a saved finding showed.
  std::string Signature;
  /// Whether the cases have only the module's part of a large profile, and the
  /// functions that get other counts from that part than from the whole.
  bool HasCutProfile = false;
  std::set<std::string> ChangedByCut;
  /// The known bug that was named in place of a file.
  std::optional<KnownBug> Bug;
};

/// The known bug that \p Operand names, unless it is a file's name.
std::optional<KnownBug> bugNamedBy(StringRef Operand, const Options &O);

/// Those of --llvm-flag, if \p LLVM or a plugin may take them.
Expected<FlagList> usersFlags(const Options &O, Harness &LLVM,
                              bool HasPlugin = false);

/// Reads \p Paths with the options of check, and has \p LLVM validate them.
Expected<std::vector<Input>> loadInputs(ArrayRef<std::string> Paths,
                                        const Options &O, Harness &LLVM);

} // namespace miscount
