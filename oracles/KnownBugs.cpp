#include "oracles/KnownBugs.h"
#include "BuildConfig.h"
#include "cases/Files.h"
#include "cases/Json.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace miscount {

static constexpr int BugFormatVersion = 1;

std::string corpusFolder() { return MISCOUNT_CORPUS; }

Expected<std::vector<KnownBug>> loadKnownBugs(const Twine &Folder) {
  std::vector<KnownBug> Bugs;
  for (const std::string &Entry : listFolder(Folder)) {
    if (!llvm::sys::fs::is_directory(Entry))
      continue;
    std::string Path = Entry + "/bug.json";
    Expected<json::Value> Value = readVersioned(Path, BugFormatVersion);
    if (!Value)
      return Value.takeError();
    KnownBug Bug{llvm::sys::path::filename(Entry).str(), Entry};
    int First = 0, Last = 0;
    json::Path::Root Root(Path);
    json::ObjectMapper Map(*Value, Root);
    if (!Map.map("title", Bug.Title) ||
        !Map.map("signatures", Bug.Signatures) ||
        !Map.map("first_release", First) ||
        !Map.mapOptional("last_release", Last) ||
        !Map.mapOptional("needs_assertions", Bug.NeedsAssertions) ||
        !Map.mapOptional("hazard", Bug.Hazard))
      return Root.getError();
    Bug.First = First;
    Bug.Last = Last;
    Bugs.push_back(std::move(Bug));
  }
  return Bugs;
}

Expected<std::vector<KnownBug>> knownBugsOf(unsigned Major) {
  Expected<std::vector<KnownBug>> Bugs =
      loadKnownBugs(corpusFolder() + "/bugs");
  if (Bugs)
    llvm::erase_if(*Bugs,
                   [&](const KnownBug &Bug) { return !Bug.affects(Major); });
  return Bugs;
}

const KnownBug *matchKnownBug(ArrayRef<KnownBug> Bugs, const Finding &Found) {
  std::string Signature = Found.signature();
  for (const KnownBug &Bug : Bugs)
    if (llvm::is_contained(Bug.Signatures, Signature))
      return &Bug;
  return nullptr;
}

} // namespace miscount
