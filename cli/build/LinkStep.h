// What the linker does under LTO: the options that it gets, and the modules
// that it optimises.
#pragma once

#include "cli/build/FrontendJob.h"

namespace miscount {

struct LinkStep {
  /// Such as "thinlto<O2>".
  std::string Pipeline;
  /// The path of the profile that it gets; empty without one.
  std::string Profile;
  FlagList Flags;
  /// The options are those of a compile command, for want of a link command.
  bool IsGuessed = false;
  std::string *ProfileBytes = nullptr;

  /// Looks in \p BuildFolder for a link command, as Ninja and CMake keep them.
  /// \p Added is as for each compile command.
  static Expected<LinkStep> of(const CompileCommand &Compile,
                               const FrontendJob &Frontend,
                               StringRef BuildFolder,
                               ArrayRef<std::string> Added, StringRef Bitcode);
};

/// Links \p Bitcode as one program with the lld in \p ToolFolder. Returns, for
/// each file, the path of the module that the linker's pipeline gets; empty for
/// a file that has gone into another's.
Expected<std::vector<std::string>>
modulesAfterLink(ArrayRef<std::string> Bitcode, StringRef ToolFolder);

} // namespace miscount
