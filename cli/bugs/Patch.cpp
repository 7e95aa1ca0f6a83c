#include "cli/bugs/Patch.h"
#include "BuildConfig.h"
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
  return cat(
      "From ", std::string(40, '0'), " Mon Sep 17 00:00:00 2001\n",
      "From: miscount <noreply@miscount.invalid>\n", "Subject: [PATCH] ",
      Change.Subject, "\n\n", StringRef(Change.Message).trim(), "\n\n",
      !Entry.UpstreamFix.empty()
          ? cat("LLVM's main branch has a fix of its own, to be preferred:\n",
                Entry.UpstreamFix, "\n\n")
      : !Entry.Upstream.empty() ? cat("See ", Entry.Upstream, "\n\n")
                                : "",
      "A fuzzer, miscount, found this bug. The fix, its test and this\n"
      "message are model-written, for a person to review.\n---\n");
}

/// The major version of \p Tree; zero if it does not say.
static unsigned releaseOf(const SourceTree &Tree) {
  // This is the one file inside llvm/ that holds it in every release.
  std::string Text = llvm::expectedToOptional(
                         readFile(Tree.Folder + "/utils/lit/lit/__init__.py"))
                         .value_or("");
  StringRef Version = StringRef(Text).split("__versioninfo__ = (").second;
  // Up to LLVM 11, it stands after a zero.
  Version.consume_front("0, ");
  return leadingNumber(Version);
}

/// Why \p Tree does not have the bug; empty if it may.
static std::string whyUnaffected(const BugDescription &Entry, const Fix &Change,
                                 const SourceTree &Tree) {
  unsigned Major = releaseOf(Tree);
  if (Major && llvm::none_of(Entry.Forms, [&](const KnownBug &Form) {
        return Form.affects(Major);
      }))
    return cat("it is LLVM ", Major, ", and the bug is in ", Entry.Releases);
  if (Major > MISCOUNT_RELEASE && !Entry.UpstreamFix.empty())
    return cat("it is LLVM ", Major, ", and after ", MISCOUNT_RELEASE,
               " upstream's fix is the one to take: ", Entry.UpstreamFix);
  if (fs::exists(Tree.Folder + "/" + Change.TestPath))
    return "it has the fix already, as it has " + Change.TestPath;
  // An edit that only adds text would apply a second time.
  if (llvm::all_of(Change.Edits, [&](const SourceEdit &Edit) {
        // A file that cannot be read is reported when it is edited.
        std::string Text =
            llvm::expectedToOptional(readFile(Tree.Folder + "/" + Edit.File))
                .value_or("");
        return StringRef(Text).contains(Edit.Replace);
      }))
    return "it has the fix already";
  return "";
}

static Error lackOfFix(const BugDescription &Entry) {
  if (!Entry.Limitation.empty())
    return failure(Entry.Name +
                   " is a limitation, and has no fix: " + Entry.Limitation);
  return failure(cat(Entry.Name, " has no fix of ours",
                     Entry.WhyNoFix.empty() ? "" : ": ", Entry.WhyNoFix,
                     Entry.UpstreamFix.empty() ? "" : " Upstream's is ",
                     Entry.UpstreamFix));
}

Expected<std::string> patchFor(const BugDescription &Entry, StringRef Source) {
  if (!Entry.HasFix)
    return lackOfFix(Entry);
  Expected<Fix> Change = loadFix(Entry.Forms[0].Folder);
  if (!Change)
    return Change.takeError();
  Expected<SourceTree> Tree = findTree(Source);
  if (!Tree)
    return Tree.takeError();
  if (std::string Why = whyUnaffected(Entry, *Change, *Tree); !Why.empty())
    return failure("'" + Source + "' gets no patch for " + Entry.Name + ": " +
                   Why);

  std::string Patch = mailHead(*Change, Entry);
  std::set<StringRef> Files;
  for (const SourceEdit &Edit : Change->Edits)
    Files.insert(Edit.File);
  for (StringRef File : Files) {
    std::string Old, New, Diff;
    Error Problem = readFile(Tree->Folder + "/" + File).moveInto(Old);
    if (!Problem)
      Problem = applyEdits(Change->Edits, File, Old).moveInto(New);
    if (Problem)
      return failure(cat("'", Source, "' has changed too much for the fix of ",
                         Entry.Name, ", which was written for LLVM ",
                         MISCOUNT_RELEASE, ": ", toString(std::move(Problem))));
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
