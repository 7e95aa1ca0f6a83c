#include "cli/bugs/BugDescription.h"
#include "BuildConfig.h"
#include "support/Files.h"
#include "support/Json.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace miscount {

static void describeReleases(BugDescription &Entry) {
  Entry.First = Entry.Forms[0].First;
  Entry.Last = Entry.Forms[0].Last;
  for (const KnownBug &Form : Entry.Forms) {
    Entry.First = std::min(Entry.First, Form.First);
    Entry.Last = Entry.Last && Form.Last ? std::max(Entry.Last, Form.Last) : 0;
  }
  if (!Entry.First)
    return;
  unsigned Last = Entry.Last ? Entry.Last : MISCOUNT_RELEASE;
  Entry.Releases =
      Entry.First < Last ? cat(Entry.First, " to ", Last) : cat(Entry.First);
  if (llvm::all_of(Entry.Forms, std::mem_fn(&KnownBug::NeedsAssertions)))
    Entry.Releases += ", assertion";
  else if (Entry.Forms[0].mainSignature().starts_with("crash/sanitizer"))
    Entry.Releases += ", sanitizer";
}

Expected<BugDescription> describeBug(const KnownBug &Bug) {
  BugDescription Entry{Bug.Name};
  if (Error Problem = loadKnownBugs(Bug.EntryFolder).moveInto(Entry.Forms))
    return Problem;
  Entry.Title = Entry.Forms[0].Title;
  describeReleases(Entry);
  Entry.HasFix = Bug.hasFix();
  if (std::string Path = Bug.EntryFolder + "/example.test"; fs::exists(Path))
    if (Error Problem = readFile(Path).moveInto(Entry.Example))
      return Problem;
  // A saved finding serves as an entry too, and has none of these fields.
  std::string Path = Bug.EntryFolder + "/bug.json";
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
      !Map.mapOptional("limitation", Entry.Limitation) ||
      !Map.mapOptional("upstream", Entry.Upstream) ||
      !Map.mapOptional("upstream_fix", Entry.UpstreamFix) ||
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
    if (Bug.formName() == Name)
      return Bug;
  return failure("no known bug is named '" + Name +
                 "'; 'miscount bugs' lists them");
}

} // namespace miscount
