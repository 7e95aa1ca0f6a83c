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
    std::string Shape;
    json::Path::Root Root(Path);
    json::ObjectMapper Map(*Value, Root);
    if (!Map.map("title", Bug.Title) ||
        !Map.map("signatures", Bug.Signatures) ||
        !Map.map("first_release", First) ||
        !Map.mapOptional("last_release", Last) ||
        !Map.mapOptional("needs_assertions", Bug.NeedsAssertions) ||
        !Map.mapOptional("memory_error", Bug.IsMemoryError) ||
        !Map.mapOptional("shape", Shape) ||
        !Map.mapOptional("avoid", Bug.IsAvoided))
      return Root.getError();
    Bug.Shape = findKnownShape(Shape);
    if (!Bug.Shape && (Bug.IsAvoided || !Shape.empty()))
      return failure("'" + Path + "' names no known shape");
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
  for (const KnownBug &Bug : Bugs) {
    auto Matches = [&](StringRef Known) {
      return Bug.Shape && Known.consume_back("*")
                 ? StringRef(Signature).starts_with(Known)
                 : Known == Signature;
    };
    const Witness &Shown = Found.Evidence;
    if (llvm::any_of(Bug.Signatures, Matches) &&
        (!Bug.Shape || Bug.Shape(Shown.Run) ||
         (Shown.Twin && Bug.Shape(*Shown.Twin))))
      return &Bug;
  }
  return nullptr;
}

void avoidKnownBugs(ArrayRef<KnownBug> Bugs, Session &S) {
  S.Avoids = [Bugs](const Job &J) {
    return llvm::any_of(Bugs, [&](const KnownBug &Bug) {
      return Bug.IsAvoided && Bug.Shape(J);
    });
  };
}

} // namespace miscount
