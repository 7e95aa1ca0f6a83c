// The modules in a user's folder, with the profiles that lie beside them.
#pragma once

#include "support/Support.h"

namespace miscount {

/// Whether \p Path is a folder, and not that of a stored case.
bool isModuleFolder(StringRef Path);

/// The files of IR, bitcode and MIR and the stored cases at any depth, sorted.
/// Fails if there is none.
Expected<std::vector<std::string>> modulesIn(StringRef Folder);

/// The files among \p Paths, and the lit tests in the folders at any depth.
/// Fails for a folder that has none.
Expected<std::vector<std::string>> testsIn(ArrayRef<std::string> Paths);

/// "a.prof" for "a.ll"; empty if there is no such file.
std::string profileBeside(StringRef Module);

} // namespace miscount
