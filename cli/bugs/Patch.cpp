#include "cli/bugs/Patch.h"
#include "cli/bugs/Fix.h"
#include "support/Files.h"
#include "support/Process.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <set>

namespace fs = llvm::sys::fs;

namespace miscount {

namespace {

struct SourceTree {
  /// The llvm folder, and its path as the patch has to spell it.
  std::string Folder, Prefix;
};

} // namespace

static Expected<SourceTree> findTree(StringRef Source) {
  llvm::SmallString<128> Given;
  if (std::error_code Problem = fs::real_path(Source, Given))
    return failure("cannot open '" + Source + "': " + Problem.message());
  std::string Folder =
      cat(Given, fs::is_directory(Given + "/llvm/lib") ? "/llvm" : "");
  if (!fs::is_directory(Folder + "/lib") ||
      !fs::is_directory(Folder + "/include/llvm") ||
      fs::is_directory(Folder + "/lib/cmake"))
    return failure("'" + Source +
                   "' is not LLVM's source; name llvm-project or its llvm "
                   "folder");
  // git takes paths from the top of the checkout.
  StringRef Top = Folder;
  while (!Top.empty() && !fs::exists(Top + "/.git"))
    Top = llvm::sys::path::parent_path(Top);
  std::string Below =
      cat(Folder, "/").substr(Top.empty() ? Given.size() : Top.size());
  return SourceTree{Folder, StringRef(Below).ltrim('/').str()};
}

/// \p Old is absent for a new file.
static Expected<std::string>
diffOf(StringRef Path, std::optional<StringRef> Old, StringRef New) {
  llvm::ErrorOr<std::string> Diff = llvm::sys::findProgramByName("diff");
  if (!Diff)
    return failure("--patch needs the program diff");
  ScratchFolder Folder;
  if (Error Problem = joinErrors(writeFile(Folder / "old", Old.value_or("")),
                                 writeFile(Folder / "new", New)))
    return Problem;
  ChildResult Hunks =
      runProgram(*Diff,
                 {"-aup", "--label", Old ? cat("a/", Path) : "/dev/null",
                  "--label", cat("b/", Path), "old", "new"},
                 Folder.path(), /*Seconds=*/60);
  if (Hunks.Status != 1)
    return failure("the fix does not change " + Path + ": " + Hunks.Log);
  return cat("diff --git a/", Path, " b/", Path, "\n",
             Old ? "" : "new file mode 100644\n", Hunks.Log);
}

static std::string mailHead(const Fix &Change, const BugDescription &Entry) {
  // git knows a mailbox by this first line, whose date means nothing.
  return cat("From ", std::string(40, '0'), " Mon Sep 17 00:00:00 2001\n",
             "From: miscount <noreply@miscount.invalid>\n", "Subject: [PATCH] ",
             Change.Subject, "\n\n", StringRef(Change.Message).trim(), "\n\n",
             Entry.Upstream.empty() ? "" : cat("See ", Entry.Upstream, "\n\n"),
             "A fuzzer, miscount, found this bug. The fix, its test and this\n"
             "message are model-written, for a person to review.\n---\n");
}

Expected<std::string> patchFor(const KnownBug &Bug, StringRef Source) {
  Expected<BugDescription> Entry = describeBug(Bug);
  if (!Entry)
    return Entry.takeError();
  if (!Entry->HasFix)
    return failure(Bug.Name + " has no fix" +
                   (Entry->WhyNoFix.empty() ? "" : ": " + Entry->WhyNoFix));
  Expected<Fix> Change = loadFix(Bug.Folder);
  if (!Change)
    return Change.takeError();
  Expected<SourceTree> Tree = findTree(Source);
  if (!Tree)
    return Tree.takeError();
  if (fs::exists(Tree->Folder + "/" + Change->TestPath))
    return failure("'" + Source + "' seems to have the fix of " + Bug.Name +
                   " already, as it has " + Change->TestPath);

  std::string Patch = mailHead(*Change, *Entry);
  std::set<StringRef> Files;
  for (const SourceEdit &Edit : Change->Edits)
    Files.insert(Edit.File);
  for (StringRef File : Files) {
    std::string Old, New, Diff;
    Error Problem = readFile(Tree->Folder + "/" + File).moveInto(Old);
    if (!Problem)
      Problem = Change->applyTo(File, Old).moveInto(New);
    if (Problem)
      return failure(
          "'" + Source + "' has changed too much for the fix of " + Bug.Name +
          ", which was written for LLVM 19: " + toString(std::move(Problem)));
    if (Error Failed = diffOf(cat(Tree->Prefix, File), Old, New).moveInto(Diff))
      return Failed;
    Patch += Diff;
  }
  Expected<std::string> Test =
      diffOf(Tree->Prefix + Change->TestPath, std::nullopt, Change->Test);
  if (!Test)
    return Test.takeError();
  return Patch + *Test;
}

} // namespace miscount
