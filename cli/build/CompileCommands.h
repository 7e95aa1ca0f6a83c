// The commands that a user's build compiles its files with.
#pragma once

#include "cli/Options.h"
#include "support/Support.h"

namespace miscount {

struct CompileCommand {
  /// Both are absolute.
  std::string File, Folder;
  /// The compiler comes first.
  std::vector<std::string> Words;
};

/// The commands of \p Files in the database that \p Place is or holds, or all
/// of them if there are no \p Files. A folder stands for the files in it.
Expected<std::vector<CompileCommand>>
readCompileCommands(StringRef Place, ArrayRef<std::string> Files);

/// The nearest folder above \p Source that has a database, in itself or in its
/// folder "build". Empty if there is none.
std::string findCompileCommands(StringRef Source);

/// \p Flags may start with the compiler, and otherwise \p Clang is taken.
CompileCommand commandFor(StringRef Source, ArrayRef<std::string> Flags,
                          StringRef Clang);

/// \p Path without dots, and from \p Folder or else the current one.
std::string absolutePath(StringRef Path, StringRef Folder = "");

} // namespace miscount
