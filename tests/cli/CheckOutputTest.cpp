// The folder of check --out, which may hold the user's own files.
#include "tests/cli/Mishaps.h"
#include "tests/cli/Program.h"

using namespace miscount;
using namespace miscount::test;

namespace {

class CheckOutput : public ProgramTest {
protected:
  std::string Out = Folder / "out";
};

TEST_F(CheckOutput, KeepsAnotherProgramsFile) {
  std::string Own = file("out/check.json", "{\"mine\": 1}");
  expectEnding(check({"--out", Out}), 2, "name another --out");
  EXPECT_EQ(must(readFile(Own)), "{\"mine\": 1}");
}

TEST_F(CheckOutput, KeepsAnEditedFinding) {
  std::string Stem = sourcePath("corpus/regressions/large-counts");
  Module = must(readFile(Stem + ".ll"));
  Counts = must(readFile(Stem + ".prof"));
  std::vector<std::string> Options = {"--oracle", "true-counts", "--out", Out};
  EXPECT_EQ(check(Options).Status, 1);
  std::vector<std::string> Saved = listFolder(Out);
  check(Options);
  EXPECT_EQ(listFolder(Out), Saved);

  std::string Edited = Saved[0] + "/input.ll";
  must(writeFile(Edited, "; edited\n"));
  expectEnding(check(Options), 1, Saved[0] + "-2");
  EXPECT_EQ(must(readFile(Edited)), "; edited\n");
}

TEST_F(CheckOutput, ChecksOfTheProfileFileHaveNoShareOfTheSamples) {
  Answer Said =
      miscountSays({"check", file("a.ll", Module), "--profile",
                    file("a.prof", Counts), "--target", "profile-io"});
  EXPECT_TRUE(StringRef(Said.Out).contains("profile files")) << Said.Out;
  EXPECT_FALSE(StringRef(Said.Out).contains(" 0.0% decided")) << Said.Out;
}

TEST_F(CheckOutput, AGreenVerdictDoesNotOutlastACheckThatFails) {
  EXPECT_EQ(check({"--out", Out}).Status, 0);
  EXPECT_EQ(miscountSays({"report", Out}).Status, 0);
  Module = "no IR";
  EXPECT_EQ(check({"--out", Out}).Status, 2);
  expectEnding(miscountSays({"report", Out}), 2, "did not finish");
}

} // namespace
