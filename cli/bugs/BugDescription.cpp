#include "cli/bugs/BugDescription.h"
#include "support/Files.h"
#include "support/Json.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace miscount {

/// The newest release on which the entries were tried.
static constexpr unsigned NewestRelease = 22;

static std::string releasesOf(const KnownBug &Bug) {
  if (!Bug.First)
    return "";
  if (Bug.NeedsAssertions)
    return cat(Bug.First, ", assertion");
  if (Bug.IsMemoryError && Bug.First == 19)
    return cat(Bug.First, ", sanitizer");
  unsigned Last = Bug.Last ? Bug.Last : NewestRelease;
  return Bug.First < Last ? cat(Bug.First, " to ", Last) : cat(Bug.First);
}

Expected<BugDescription> describeBug(const KnownBug &Bug) {
  BugDescription Entry{Bug.Name, Bug.Title};
  Entry.Releases = releasesOf(Bug);
  Entry.HasFix = fs::exists(Bug.Folder + "/fix.toml");
  if (std::string Path = Bug.Folder + "/example.test"; fs::exists(Path))
    if (Error Problem = readFile(Path).moveInto(Entry.Example))
      return Problem;
  // A saved finding serves as an entry too, and has none of these fields.
  std::string Path = Bug.Folder + "/bug.json";
  if (!fs::exists(Path))
    return Entry;
  Expected<json::Value> Value = readVersioned(Path, /*Version=*/1);
  if (!Value)
    return Value.takeError();
  json::Path::Root Root(Path);
  json::ObjectMapper Map(*Value, Root);
  if (!Map.mapOptional("cause", Entry.Cause) ||
      !Map.mapOptional("impact", Entry.Impact) ||
      !Map.mapOptional("measured", Entry.Measured) ||
      !Map.mapOptional("at_fault", Entry.AtFault) ||
      !Map.mapOptional("reach", Entry.Reach) ||
      !Map.mapOptional("upstream", Entry.Upstream) ||
      !Map.mapOptional("no_fix", Entry.WhyNoFix) ||
      !Map.mapOptional("no_example", Entry.WhyNoExample))
    return Root.getError();
  return Entry;
}

Expected<std::vector<KnownBug>> allKnownBugs(ArrayRef<std::string> OwnFolders) {
  std::vector<std::string> Folders = OwnFolders;
  Folders.push_back(corpusFolder() + "/bugs");
  std::vector<KnownBug> All;
  for (StringRef Folder : Folders) {
    Expected<std::vector<KnownBug>> Bugs = loadKnownBugs(Folder.rtrim('/'));
    if (!Bugs)
      return Bugs;
    llvm::append_range(All, *Bugs);
  }
  return All;
}

Expected<KnownBug> findKnownBug(StringRef Name,
                                ArrayRef<std::string> OwnFolders) {
  Expected<std::vector<KnownBug>> Bugs = allKnownBugs(OwnFolders);
  if (!Bugs)
    return Bugs.takeError();
  for (const KnownBug &Bug : *Bugs)
    if (Bug.Name == Name)
      return Bug;
  return failure("no known bug is named '" + Name +
                 "'; 'miscount bugs' lists them");
}

} // namespace miscount
