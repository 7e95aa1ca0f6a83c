#include "oracles/known/KnownBugs.h"

#include "support/Files.h"
#include "support/Json.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace miscount {

static constexpr int BugFormatVersion = 1;

std::string corpusFolder() { return besideProgram("miscount-corpus"); }

bool KnownBug::fits(const Job &J) const {
  auto IsGiven = [&](StringRef Text) {
    auto HasIt = [&](StringRef Part) { return Part.contains(Text); };
    return llvm::any_of(J.Flags, HasIt) || HasIt(J.Passes) ||
           llvm::any_of(J.Modules, HasIt) || HasIt(J.Profile);
  };
  return llvm::all_of(Requires, IsGiven) && (!Shape || Shape(J));
}

static Expected<KnownBug> loadKnownBug(const std::string &Folder) {
  KnownBug Bug{llvm::sys::path::filename(Folder).str(), Folder};
  std::string Path = Folder + "/bug.json";
  bool IsFinding = !llvm::sys::fs::exists(Path) &&
                   llvm::sys::fs::exists(Folder + "/finding.json");
  if (IsFinding)
    Path = Folder + "/finding.json";
  Expected<json::Value> Value =
      readVersioned(Path, IsFinding ? FindingFormatVersion : BugFormatVersion);
  if (!Value)
    return Value.takeError();
  json::Path::Root Root(Path);
  json::ObjectMapper Map(*Value, Root);
  if (IsFinding) {
    if (!Map.map("signature", Bug.Title))
      return Root.getError();
    Bug.Signatures = {Bug.Title};
    return Bug;
  }

  int First = 0, Last = 0;
  std::string Shape;
  if (!Map.map("title", Bug.Title) || !Map.map("signatures", Bug.Signatures) ||
      !Map.mapOptional("first_release", First) ||
      !Map.mapOptional("last_release", Last) ||
      !Map.mapOptional("needs_assertions", Bug.NeedsAssertions) ||
      !Map.mapOptional("outside_files_under_test",
                       Bug.IsOutsideFilesUnderTest) ||
      !Map.mapOptional("memory_error", Bug.IsMemoryError) ||
      !Map.mapOptional("shape", Shape) ||
      !Map.mapOptional("requires", Bug.Requires) ||
      !Map.mapOptional("avoid", Bug.IsAvoided))
    return Root.getError();
  Bug.Shape = findKnownShape(Shape);
  if ((!Bug.Shape && !Shape.empty()) || (Bug.IsAvoided && !Bug.hasShape()))
    return failure("'" + Path + "' names no known shape");
  Bug.First = First;
  Bug.Last = Last;
  return Bug;
}

Expected<std::vector<KnownBug>> loadKnownBugs(const Twine &Folder) {
  if (!llvm::sys::fs::is_directory(Folder))
    return failure("'" + Folder + "' is not a folder of known bugs");
  std::vector<std::string> Entries = listFolder(Folder);
  if (llvm::sys::fs::exists(Folder + "/bug.json") ||
      llvm::sys::fs::exists(Folder + "/finding.json"))
    Entries = {Folder.str()};
  std::vector<KnownBug> Bugs;
  for (const std::string &Entry : Entries)
    if (llvm::sys::fs::is_directory(Entry) &&
        !llvm::sys::path::filename(Entry).starts_with("."))
      if (Error Problem = loadKnownBug(Entry).moveInto(Bugs.emplace_back()))
        return Problem;
  return Bugs;
}

Expected<std::vector<KnownBug>> knownBugsOf(unsigned Major,
                                            ArrayRef<std::string> OwnFolders) {
  std::vector<std::string> Folders = OwnFolders;
  Folders.push_back(corpusFolder() + "/bugs");
  std::vector<KnownBug> Affecting;
  for (StringRef Folder : Folders) {
    Expected<std::vector<KnownBug>> Bugs = loadKnownBugs(Folder.rtrim('/'));
    if (!Bugs)
      return Bugs;
    llvm::copy_if(*Bugs, std::back_inserter(Affecting),
                  [&](const KnownBug &Bug) { return Bug.affects(Major); });
  }
  return Affecting;
}

const KnownBug *matchKnownBug(ArrayRef<KnownBug> Bugs, const Finding &Found) {
  std::string Signature = Found.signature();
  for (const KnownBug &Bug : Bugs) {
    auto Matches = [&](StringRef Known) {
      return Bug.hasShape() && Known.consume_back("*")
                 ? StringRef(Signature).starts_with(Known)
                 : Known == Signature;
    };
    const Witness &Shown = Found.Evidence;
    if (llvm::any_of(Bug.Signatures, Matches) &&
        (Bug.fits(Shown.Run) || (Shown.Twin && Bug.fits(*Shown.Twin))))
      return &Bug;
  }
  return nullptr;
}

void avoidKnownBugs(ArrayRef<KnownBug> Bugs, Session &S) {
  S.Avoids = [Bugs](const Job &J) {
    return llvm::any_of(Bugs, [&](const KnownBug &Bug) {
      return Bug.IsAvoided && Bug.fits(J);
    });
  };
}

} // namespace miscount
