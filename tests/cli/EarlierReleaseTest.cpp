// What a miscount that linked LLVM 19 has stored.
#include "tests/cli/Mishaps.h"

using namespace miscount;
using namespace miscount::test;

namespace {

/// Its folder is a campaign with one finding, which LLVM 22 has fixed.
class StoredOn19 : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_EQ(shellSays(cat("cp -r '", sourcePath("tests/frozen/linked-19"),
                            "' '", Out, "'"))
                  .Status,
              0);
    Finding = listFolder(Out + "/findings").at(0);
  }

  ScratchFolder Folder;
  std::string Out = Folder / "campaign", Finding;
};

TEST_F(StoredOn19, CheckSaysThatTheFindingIsGone) {
  expectEnding(miscountSays({"check", Finding}), 0, "no longer shows");
  expectEnding(miscountSays({"check", Finding}, "19"), 1, "known as");
}

TEST_F(StoredOn19, ReduceNamesTheReleaseThatHasIt) {
  expectEnding(miscountSays({"reduce", Finding, "-o", Folder / "reduced"}), 2,
               "where --llvm 19 reduces it");
  expectEnding(
      miscountSays({"reduce", Finding, "--no-bisect", "-o", Folder / "reduced"},
                   "19"),
      1, "reproducer.ll");
}

TEST_F(StoredOn19, ThePageIsWholeAndSaysThatItIsGone) {
  expectEnding(miscountSays({"report", Out, "--no-bisect", "--json"}), 1,
               "gone_in");
  std::string Page = must(readFile(Out + "/report.html"));
  for (StringRef Part : {"no longer shows", "The test below fails"})
    EXPECT_TRUE(StringRef(Page).contains(Part)) << Part.str();
}

TEST_F(StoredOn19, TheCampaignGoesOnWithoutCountingIt) {
  expectEnding(miscountSays({"fuzz", "probes", "--cases", "20", "--no-corpus",
                             "--reduce-time", "0.01", "-o", Out}),
               0, "no longer shows");
}

TEST(StoredOn19Verdict, OpensWithItsMergedNames) {
  ScratchFolder Folder;
  expectEnding(miscountSays({"report", sourcePath("tests/frozen/check-1"), "-o",
                             Folder / "page.html", "--junit", Folder / "x"}),
               1, "page.html");
  EXPECT_TRUE(StringRef(must(readFile(Folder / "page.html")))
                  .contains("rotated-call-counts"));
}

} // namespace
