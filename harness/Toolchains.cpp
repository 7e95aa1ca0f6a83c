// Finds installed LLVMs.
#include "harness/Toolchains.h"
#include "BuildConfig.h"
#include "harness/Cache.h"
#include "harness/Fixed.h"
#include "harness/tools/External.h"
#include "harness/tools/Plugins.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace miscount {

/// Where ci/toolchains and Debian put the tools of release \p Major.
static std::vector<std::string> placesOfRelease(unsigned Major) {
  return {cat(cacheFolder(), "/toolchains/", Major, "/bin"),
          cat("/usr/lib/llvm-", Major, "/bin")};
}

bool isInstalledRelease(const Harness &LLVM) {
  return any_of(placesOfRelease(LLVM.Major), [&](StringRef Folder) {
    return sys::fs::equivalent(Folder, LLVM.ToolFolder);
  });
}

static std::optional<std::string> findRelease(unsigned Major) {
  for (const std::string &Folder : placesOfRelease(Major))
    if (sys::fs::can_execute(Folder + "/opt"))
      return Folder;
  return std::nullopt;
}

std::vector<unsigned> installedReleases() {
  std::vector<unsigned> Majors;
  for (unsigned Major = 10; Major < 40; ++Major)
    if (findRelease(Major))
      Majors.push_back(Major);
  return Majors;
}

static Expected<std::unique_ptr<Harness>> openTools(StringRef Name) {
  if (unsigned Major = 0; !Name.getAsInteger(10, Major)) {
    if (std::optional<std::string> Folder = findRelease(Major))
      return makeExternalHarness(*Folder);
    return failure("LLVM " + Name + " is not installed; " +
                   (Major >= 10 && Major <= MISCOUNT_RELEASE
                        ? cat("'ci/toolchains ", Name, "' installs it")
                        : cat("ci/toolchains installs the releases 10 to ",
                              MISCOUNT_RELEASE)));
  }
  for (const std::string &Folder : {cat(Name, "/bin"), Name.str()})
    if (SmallString<128> Path; sys::fs::can_execute(Folder + "/opt") &&
                               !sys::fs::real_path(Folder, Path))
      return makeExternalHarness(Path);
  return failure(
      "no LLVM at '" + Name +
      "'; --llvm takes a major version, 'fixed', an install prefix or a bin "
      "folder with opt in it");
}

Expected<std::unique_ptr<Harness>> openHarness(StringRef Name, Isolation Mode) {
  if (Name.empty())
    return withToolsForPlugins(makeIsolatedHarness());
  if (meansFixed(Name))
    return openFixed();
  // A user's folder of that name comes first.
  bool WantsTools = !sys::fs::exists(Name) && Name.consume_front(ToolsPrefix);
  if (WantsTools && (Name.empty() || meansFixed(Name)))
    return failure("'" + ToolsPrefix +
                   "' needs a major version or a folder after it");
  Expected<std::unique_ptr<Harness>> Tools = openTools(Name);
  if (!Tools)
    return Tools;
  if (!WantsTools)
    return withRunner(std::move(*Tools), Mode);
  (*Tools)->WhyNoRunner = "the command asks for them";
  return Tools;
}

Expected<std::unique_ptr<Harness>> openHarness(StringRef Name) {
  return openHarness(Name, Isolation::EachJob);
}

} // namespace miscount
