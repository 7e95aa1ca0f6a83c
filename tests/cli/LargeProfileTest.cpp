// The oracles get the module's part of a large profile.
#include "BuildConfig.h"
#include "tests/cli/Program.h"

using namespace miscount;
using namespace miscount::test;

namespace {

class LargeProfile : public ProgramTest {
protected:
  /// Each record is \p Name with a number for its '#', then \p Body.
  void addOthers(StringRef Name = "other#", StringRef Body = " 1: 5000\n") {
    auto [Front, Back] = Name.split('#');
    for (unsigned Number = 0; Number < 10000; ++Number)
      Counts += cat(Front, Number, Back, ":5000:1\n", Body);
  }
  void encode(StringRef Options) {
    std::string Path = file("text", Counts);
    ASSERT_EQ(
        shellSays(cat(MISCOUNT_LLVM_TOOLS "/llvm-profdata merge --sample ",
                      Options, " '", Path, "' -o '", Folder / "encoded", "'"))
            .Status,
        0);
    Counts = must(readFile(Folder / "encoded"));
  }
  void expectCutAndChecked() const {
    Answer Reply = check({"--json"});
    expectEnding(Reply, 0, "\"cut_profile\": true");
    json::Object All = Reply.json();
    EXPECT_EQ(
        All.getArray("inputs")->front().getAsObject()->getInteger("checked"), 1)
        << Reply.Out;
  }
};

TEST_F(LargeProfile, IsCutInEveryFormat) {
  addOthers();
  std::string Text = Counts;
  for (StringRef Options : {"--text", "--binary", "--extbinary",
                            "--extbinary --gen-partial-profile",
                            "--extbinary --use-md5 --compress-all-sections"}) {
    SCOPED_TRACE(Options.str());
    Counts = Text;
    encode(Options);
    expectCutAndChecked();
  }
}

TEST_F(LargeProfile, IsCutByContext) {
  replace(Counts, "f:", "[f]:");
  addOthers("[main:1 @ other#]");
  expectCutAndChecked();
  encode("--extbinary");
  expectCutAndChecked();
}

TEST_F(LargeProfile, OfAnotherProgramIsNamed) {
  Counts.clear();
  addOthers();
  expectEnding(check(), 2, "another program's");
  encode("--extbinary");
  expectEnding(check(), 2, "another program's");
}

TEST_F(LargeProfile, AFindingHasThePartAndTheWholesThresholds) {
  std::string Own = Counts =
      "f:9000000000:5000000009\n 1: 5000000010\n 2: 5000000000\n 3: 10\n";
  addOthers("other#", " 1: 7000000000\n");
  Answer Reply = check({"--oracle", "true-counts", "--out", Folder / "out"});
  expectEnding(Reply, 1, "call-count-wraps");
  std::string Saved = listFolder(Folder / "out").at(0);
  EXPECT_EQ(must(readFile(Saved + "/input.prof")), Own);
  EXPECT_EQ(must(loadCase(Saved)).Flags.value("profile-summary-hot-count"),
            "7000000000");
}

TEST_F(LargeProfile, DamageOutsideThePartIsReportedWithItsLine) {
  addOthers();
  Counts += "last:1:1\n nonsense\n";
  expectEnding(check(), 2, "a.prof:20006:");
}

TEST_F(LargeProfile, WhatThePartChangesIsNotCalledChecked) {
  // Only the remapping leads from the symbol to its record.
  replace(Module, "@f(", "@_Z3newb(");
  addOthers();
  Counts += "_Z3oldb:200:99\n 1: 100\n 2: 70\n 3: 30\n";
  std::string Map = file("map", "name 3old 3new\n");
  expectEnding(check({"--remapping", Map}), 2, "try --whole-profile");
  expectEnding(
      check({"--remapping", Map, "--whole-profile", "--oracle", "crash"}), 0,
      "1 annotated");
}

} // namespace
