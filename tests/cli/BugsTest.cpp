// The bugs command, and a known bug's name in place of a file.
#include "BuildConfig.h"
#include "cli/bugs/BugDescription.h"
#include "cli/bugs/Fix.h"
#include "support/Process.h"
#include "tests/Support.h"
#include "llvm/Support/FileSystem.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;

bool has(StringRef Text, StringRef Part) { return Text.contains(Part); }

TEST(Bugs, EachEntryTellsAReaderWhatTheyNeed) {
  for (const KnownBug &Bug : must(allKnownBugs({}))) {
    SCOPED_TRACE(Bug.Name);
    BugDescription Entry = must(describeBug(Bug));
    EXPECT_TRUE(Entry.Reach == "ordinary" || Entry.Reach == "contrived");
    EXPECT_NE(Entry.Cause, "");
    EXPECT_NE(Entry.Impact, "");
    EXPECT_NE(Entry.AtFault, "");
    EXPECT_EQ(Entry.HasFix + !Entry.WhyNoFix.empty() + Bug.IsLimitation, 1);
    EXPECT_FALSE(Entry.HasFix && Entry.Last) << "upstream's fix serves";
    if (Entry.Reach == "ordinary")
      EXPECT_NE(Entry.Example.empty(), Entry.WhyNoExample.empty());
  }
}

TEST(Bugs, AreListedWithReachReportAndFix) {
  json::Object Listing = miscountSays({"bugs", "--json"}).json();
  const json::Array &Bugs = *Listing.getArray("bugs");
  ASSERT_EQ(Bugs.size(), listFolder(sourcePath("corpus/bugs")).size());
  EXPECT_GE(llvm::count_if(Bugs,
                           [](const json::Value &Bug) {
                             return *Bug.getAsObject()->getBoolean("fix");
                           }),
            40);
  Answer Table = miscountSays({"bugs"});
  EXPECT_EQ(Table.Status, 0);
  EXPECT_TRUE(has(Table.Out, "ordinary  10 to " + Stock)) << Table.Out;
}

TEST(Bugs, OneIsExplained) {
  Answer Result = miscountSays({"bugs", "stale-backward-match"});
  EXPECT_EQ(Result.Status, 0);
  for (StringRef Part : {"At fault: SampleProfileMatcher::", "pull/190118",
                         "ordinary", "19 to ", "take upstream's"})
    EXPECT_TRUE(has(Result.Out, Part)) << Part.str() << " in " << Result.Out;
  EXPECT_PRED2(has, miscountSays({"bugs", "call-count-wraps"}).Out,
               "--patch SOURCE");
  Result = miscountSays({"bugs", "stale-backward"});
  EXPECT_EQ(Result.Status, 2);
  EXPECT_TRUE(has(Result.Errors, "no known bug is named")) << Result.Errors;
}

/// A git checkout with copies of the files that a fix changes.
class PatchTest : public testing::TestWithParam<std::string> {
protected:
  void SetUp() override {
    if (StringRef(MISCOUNT_LLVM_SOURCE).empty())
      GTEST_SKIP() << "this build has no LLVM source";
  }

  void checkOut(StringRef Name, StringRef Below = "llvm/") {
    Change = must(loadFix(sourcePath("corpus/bugs/" + Name.str())));
    for (const SourceEdit &Edit : Change.Edits)
      must(writeFile(Top + Below + Edit.File, original(Edit.File)));
    must(writeFile(Top + Below + "include/llvm/Pass.h", "\n"));
    must(writeFile(Top + Below + "lib/CMakeLists.txt", "\n"));
    ASSERT_EQ(git("init -q && git add -A && git commit -qm base"), "");
  }
  static std::string original(StringRef File) {
    return must(readFile(MISCOUNT_LLVM_SOURCE "/" + File));
  }
  /// What it prints, and "failed" if it does.
  std::string git(StringRef Words) const {
    ChildResult Result = runProgram(
        "/bin/sh",
        {"-c", cat("export GIT_AUTHOR_NAME=test GIT_COMMITTER_NAME=test "
                   "EMAIL=test@miscount.invalid; git ",
                   Words)},
        Top, 60);
    return Result.Log + (Result.Status ? "failed" : "");
  }
  void apply(StringRef Name, StringRef Source) const {
    Answer Patch = miscountSays({"bugs", Name.str(), "--patch", Source.str()});
    ASSERT_EQ(Patch.Status, 0) << Patch.Errors;
    must(writeFile(Folder / "fix.patch", Patch.Out));
    ASSERT_EQ(git("am -q --keep-non-patch ../fix.patch"), "");
  }

  ScratchFolder Folder;
  std::string Top = Folder / "my llvm/";
  Fix Change;
};

TEST_P(PatchTest, AppliesToTheLinkedLLVM) {
  checkOut(GetParam());
  apply(GetParam(), Top);
  EXPECT_EQ(git("log -1 --format=%s"), Change.Subject + "\n");
  EXPECT_EQ(must(readFile(Top + "llvm/" + Change.TestPath)), Change.Test);
  EXPECT_FALSE(
      llvm::sys::fs::exists(MISCOUNT_LLVM_SOURCE "/" + Change.TestPath));
  for (const SourceEdit &Edit : Change.Edits)
    EXPECT_EQ(must(readFile(Top + "llvm/" + Edit.File)),
              must(applyEdits(Change.Edits, Edit.File, original(Edit.File))));

  // A tree may have the fix without its test.
  llvm::sys::fs::remove(Top + "llvm/" + Change.TestPath);
  Answer Again = miscountSays({"bugs", GetParam(), "--patch", Top});
  EXPECT_EQ(Again.Status, 2) << Again.Out;
}

Strings bugsWithFixes() {
  Strings Names;
  for (const KnownBug &Bug : must(loadKnownBugs(sourcePath("corpus/bugs"))))
    if (Bug.isFirstForm() && Bug.hasFix())
      Names.push_back(Bug.Name);
  return Names;
}

INSTANTIATE_TEST_SUITE_P(, PatchTest, testing::ValuesIn(bugsWithFixes()),
                         [](const auto &Info) { return testName(Info.param); });

class PatchTreeTest : public PatchTest {};

TEST_F(PatchTreeTest, PathsStartAtTheTopOfTheCheckout) {
  checkOut("call-count-wraps");
  apply("call-count-wraps", Top + "llvm");
  EXPECT_TRUE(llvm::sys::fs::exists(Top + "llvm/" + Change.TestPath));
}

TEST_F(PatchTreeTest, TheLLVMFolderMayBeTheCheckout) {
  checkOut("call-count-wraps", "");
  apply("call-count-wraps", Top);
  EXPECT_TRUE(llvm::sys::fs::exists(Top + Change.TestPath));
}

TEST_F(PatchTreeTest, SaysWhyThereIsNoPatch) {
  auto Refusal = [&](const std::string &Name, const std::string &Source) {
    Answer Result = miscountSays({"bugs", Name, "--patch", Source});
    EXPECT_EQ(Result.Status, 2);
    EXPECT_EQ(Result.Out, "");
    return Result.Errors;
  };
  checkOut("call-count-wraps");
  EXPECT_PRED2(has, Refusal("hottest-edge-zero", Top), "has no fix");
  EXPECT_PRED2(has, Refusal("call-count-wraps", Folder.path()),
               "is not LLVM's source");
  must(writeFile(Top + "llvm/" + Change.Edits[0].File, "// Rewritten.\n"));
  EXPECT_PRED2(has, Refusal("call-count-wraps", Top), "has changed too much");
  must(writeFile(Top + "llvm/" + Change.TestPath, "\n"));
  EXPECT_PRED2(has, Refusal("call-count-wraps", Top), "already");
}

TEST_F(PatchTreeTest, RefusesAReleaseWithoutTheBug) {
  auto OnRelease = [&](const std::string &Name, unsigned Major) {
    must(writeFile(Top + "llvm/utils/lit/lit/__init__.py",
                   cat("__versioninfo__ = (", Major, ", 1, 0)\n")));
    return miscountSays({"bugs", Name, "--patch", Top});
  };
  checkOut("stale-backward-match");
  Answer Result = OnRelease("stale-backward-match", 18);
  EXPECT_EQ(Result.Status, 2);
  EXPECT_PRED2(has, Result.Errors, "it is LLVM 18, and the bug is in 19 to");

  // The main branch has upstream's fix, and a release is sent there too.
  Result = OnRelease("stale-backward-match", MISCOUNT_RELEASE + 1);
  EXPECT_EQ(Result.Status, 2);
  EXPECT_PRED2(has, Result.Errors, "pull/190118");
  Result = OnRelease("stale-backward-match", MISCOUNT_RELEASE);
  EXPECT_EQ(Result.Status, 0);
  EXPECT_PRED2(has, Result.Errors, "pull/190118");
}

/// Runs the hidden command on a.cpp, with one TOML file for each of \p Edits.
Answer edit(const Strings &Edits) {
  ScratchFolder Folder;
  must(writeFile(Folder / "a.cpp", "f(x);\ng(x, y);\n"));
  Strings Arguments{"edit", "--json", Folder.path()};
  for (const std::string &Fields : Edits) {
    Arguments.push_back(Folder / cat(Arguments.size(), ".toml"));
    must(writeFile(Arguments.back(),
                   cat("edit = [{file = 'a.cpp', ", Fields, "}]")));
  }
  return miscountSays(Arguments);
}

TEST(Edits, OfSeveralFilesAreAppliedTogether) {
  std::string Rename = "find = 'f(', replace = 'g('";
  Answer Result = edit(
      {Rename, Rename, "after = 'g(', find = 'x', through = 'y', replace = 'z'",
       "find = 'f(x)', replace = 'f(1)'"});
  ASSERT_EQ(Result.Status, 0) << Result.Errors;
  EXPECT_EQ(Result.json().getObject("files")->getString("a.cpp"),
            "g(1);\ng(z);\n");
}

TEST(Edits, WithoutOneSpotAreRefused) {
  auto Refusal = [](const Strings &Edits) {
    Answer Result = edit(Edits);
    EXPECT_EQ(Result.Status, 2);
    return Result.Errors;
  };
  EXPECT_PRED2(has, Refusal({"find = 'x'"}), "'x' stands 2 times");
  EXPECT_PRED2(has, Refusal({"after = 'g', find = 'f'"}), "does not follow");
  EXPECT_PRED2(has, Refusal({"find = 'x, y'", "find = 'y)'"}),
               "overlap at a.cpp:2");
  EXPECT_PRED2(has, Refusal({"replace = 'x'"}), "a text to find");
  EXPECT_PRED2(has, Refusal({}), "FILE");
}

TEST(Limitation, IsShownAndFailsNoRun) {
  Answer Result = miscountSays({"check", "cloned-call-counts", "--json"});
  EXPECT_EQ(Result.Status, 0) << Result.Errors;
  EXPECT_EQ(Result.signatures(), Strings{});
  // Each of its forms is tried.
  EXPECT_GE(Result.signatures("limitation").size(), 5u) << Result.Out;

  Result = miscountSays({"bugs", "chr-call-counts"});
  for (StringRef Part : {"cloned-call-counts: ", "No bug: ", "Also as: "})
    EXPECT_PRED2(has, Result.Out, Part);
  Result = miscountSays({"bugs", "cloned-call-counts", "--patch", "."});
  EXPECT_EQ(Result.Status, 2);
  EXPECT_PRED2(has, Result.Errors, "is a limitation");
}

TEST(Limitation, IsCountedApartInACampaign) {
  ScratchFolder Out;
  Answer Result =
      miscountSays({"fuzz", "passes", "--cases", "200", "--seed", "1",
                    "--reduce-time", "0.01", "--json", "-o", Out.path()});
  json::Object Summary = Result.json();
  std::vector<KnownBug> Bugs = must(allKnownBugs({}));
  EXPECT_FALSE(Summary.getArray("limitations")->empty()) << Result.Out;
  for (StringRef List : {"known", "limitations"})
    for (const json::Value &Met : *Summary.getArray(List))
      EXPECT_EQ(isLimitation(Bugs, *Met.getAsObject()->getString("name")),
                List == "limitations");
}

TEST(BugName, CheckShowsThatBugAlone) {
  Answer Result = miscountSays({"check", "call-count-wraps", "--json"});
  EXPECT_EQ(Result.Status, 1);
  EXPECT_EQ(Result.signatures(), Strings{"true-counts/call-count-wraps"});
  Result = miscountSays({"check", "hottest-edge-zero"});
  EXPECT_EQ(Result.Status, 0) << Result.Out << Result.Errors;
  EXPECT_PRED2(has, Result.Out, "hottest-edge-zero: its case passes");
}

TEST(BugName, AnLLVMThatCannotShowItDoesNotPass) {
  Answer Result = miscountSays({"check", "zero-guid"}, Stock);
  EXPECT_EQ(Result.Status, 2);
  EXPECT_PRED2(has, Result.Errors, "it has no assertions");
}

TEST(BugName, ReduceTakesNoOtherBugInItsPlace) {
  ScratchFolder Out;
  for (const std::string &Operand : Strings{
           "hottest-edge-zero", sourcePath("corpus/bugs/hottest-edge-zero")}) {
    Answer Result = miscountSays({"reduce", Operand, "-o", Out.path()});
    EXPECT_EQ(Result.Status, 2);
    EXPECT_PRED2(has, Result.Errors, "hottest-edge-zero does not show");
  }
  Answer Result = miscountSays({"reduce", "call-count-wraps", "--no-bisect",
                                "--json", "-o", Out.path()});
  EXPECT_EQ(Result.signatures(), Strings{"true-counts/call-count-wraps"});
}

TEST(BugName, BisectShowsItOnTheLinkedRelease) {
  Answer Result = miscountSays({"bisect", "call-count-wraps"}, StockTools);
  EXPECT_EQ(Result.Status, 1) << Result.Errors;
  EXPECT_PRED2(has, Result.Out, "shows in " + StockTools);
}

TEST(BugName, BisectFollowsThatBug) {
  REQUIRE_RELEASE(16);
  Answer Result = miscountSays(
      {"bisect", "hottest-edge-zero", "--llvm", "16", "--llvm", "19"});
  EXPECT_EQ(Result.Status, 1);
  EXPECT_PRED2(has, Result.Out, ": shows in 16; not in 19\n");
}

} // namespace
