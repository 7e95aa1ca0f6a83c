#include "harness/tools/Release.h"
#include "harness/Fixed.h"
#include "harness/Toolchains.h"
#include <map>

namespace miscount {

static std::unique_ptr<Harness> openReleaseOf(const Harness &LLVM) {
  std::unique_ptr<Harness> Tools;
  // Callers do without it.
  if (fixesIn(LLVM).empty())
    llvm::consumeError(
        openHarness(cat(ToolsPrefix, LLVM.Major)).moveInto(Tools));
  if (Tools && (Tools->Version != LLVM.Version ||
                (!LLVM.IsLinked && Tools->ToolFolder == LLVM.ToolFolder)))
    Tools.reset();
  return Tools;
}

Harness *releaseOf(const Harness &LLVM) {
  static thread_local std::map<std::string, std::unique_ptr<Harness>> Opened;
  auto [Entry, IsNew] =
      Opened.try_emplace(cat(LLVM.description(), LLVM.ToolFolder));
  if (IsNew)
    Entry->second = openReleaseOf(LLVM);
  return Entry->second.get();
}

} // namespace miscount
