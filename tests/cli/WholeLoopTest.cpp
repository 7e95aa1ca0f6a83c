// The targets `codegen` and `training`, through each command.
#include "harness/Fixed.h"
#include "tests/cli/Program.h"

using namespace miscount;
using namespace miscount::test;

namespace {

class WholeLoop : public ProgramTest {
protected:
  static bool hasFixedLLVM() {
    return !llvm::errorToBool(findFixedProgram().takeError());
  }
  static std::string inputOf(StringRef Bug) {
    return sourcePath(cat("corpus/bugs/", Bug, "/input.ll"));
  }
  static bool shows(const Answer &Said, StringRef Signature) {
    return llvm::is_contained(Said.signatures(), Signature);
  }
  /// Trains \p Source as clang -O2 compiles it for profiling.
  Answer train(StringRef Source, std::vector<std::string> More = {}) const {
    More.insert(More.begin(), {"check", file("my program.c", Source), "--json",
                               "--target", "training"});
    More.insert(More.end(), {"--", "-O2", "-g", "-fdebug-info-for-profiling"});
    return miscountSays(More);
  }
};

constexpr StringRef WrongPivot = "machine-flow/flow/x86-isel/switch";

TEST_F(WholeLoop, AModuleWithWeightsGoesThroughTheCodeGenerator) {
  Answer Said = miscountSays({"check", inputOf("switch-pivot"), "--json"});
  EXPECT_EQ(Said.Status, 1) << Said.Errors;
  EXPECT_TRUE(shows(Said, WrongPivot)) << Said.Out;
}

TEST_F(WholeLoop, AnOldReleaseIsJudgedThroughItsTools) {
  REQUIRE_RELEASE(16);
  auto On16 = [](StringRef Bug) {
    return miscountSays(
        {"check", sourcePath(cat("corpus/bugs/", Bug)), "--json"}, "16");
  };
  EXPECT_TRUE(shows(On16("switch-pivot"), WrongPivot));
  EXPECT_TRUE(
      shows(On16("sunk-compare-line"), "trained-counts/line/codegenprepare"));
}

TEST_F(WholeLoop, LitTakesAnLlcCommandWithWeights) {
  Answer Said = miscountSays(
      {"lit", sourcePath("corpus/bugs/switch-pivot/test.ll"), "--json"});
  EXPECT_TRUE(shows(Said, WrongPivot)) << Said.Out << Said.Errors;
}

TEST_F(WholeLoop, AReducedSwitchGivesATestThatFails) {
  Answer Said = miscountSays(
      {"reduce", "switch-pivot", "--no-bisect", "--out", Folder / "reduced"});
  EXPECT_TRUE(StringRef(Said.Out).contains("as it should"))
      << Said.Out << Said.Errors;
}

TEST_F(WholeLoop, TheReportDrawsBothSidesOfThePass) {
  miscountSays({"fuzz", "codegen", "--no-corpus", "--no-known", "--stop-on-bug",
                "--seed", "1", "--reduce-time", "0.01", "--out",
                Folder / "run"});
  miscountSays({"report", Folder / "run"});
  std::string Page = must(readFile(Folder / "run/report.html"));
  EXPECT_TRUE(StringRef(Page).contains("on both sides of the pass"));
}

TEST_F(WholeLoop, DiffNamesThePassOrTheToolThatDiffers) {
  if (!hasFixedLLVM())
    GTEST_SKIP() << "the fixed LLVM is not built";
  for (auto [Bug, Kind, Culprit] :
       {std::tuple("switch-pivot", "pass-probability", "x86-isel"),
        {"loop-at-entry", "trained-count", "llvm-profgen"}}) {
    Answer Said = miscountSays(
        {"diff", "--llvm", "fixed", sourcePath(cat("corpus/bugs/", Bug)),
         "--reduce-time", "0.01", "--out", Folder / Bug});
    EXPECT_TRUE(StringRef(Said.Out).contains(cat(Kind, " differs")) &&
                StringRef(Said.Out).contains(Culprit))
        << Said.Out << Said.Errors;
  }
}

TEST_F(WholeLoop, AProgramThatCannotBeTracedIsNoPass) {
  for (const char *Source : {"int f(int x) { return x + 1; }",
                             "int main(void) { return *(volatile int *)8; }",
                             "int main(void) { __builtin_trap(); }"}) {
    Answer Said = train(Source);
    EXPECT_EQ(Said.Status, 2) << Source << "\n" << Said.Out << Said.Errors;
  }
}

TEST_F(WholeLoop, AFixOfALineChangesTheNextProfile) {
  if (!hasFixedLLVM())
    GTEST_SKIP() << "the fixed LLVM is not built";
  std::string Example =
      must(readFile(sourcePath("corpus/bugs/sunk-compare-line/example.test")));
  json::Object Found =
      firstFinding(train(StringRef(Example).split("#--- a.c\n").second,
                         {"--oracle=trained-counts"}));
  EXPECT_EQ(Found["known"], json::Value("sunk-compare-line"));
  EXPECT_EQ(Found["fix_changes"], json::Value("next-profile"));
}

TEST_F(WholeLoop, FuzzingTheFixedLLVMRaisesNoAlarm) {
  if (!hasFixedLLVM())
    GTEST_SKIP() << "the fixed LLVM is not built";
  for (const char *Target : {"codegen", "training"}) {
    Answer Said = miscountSays({"fuzz", Target, "--no-corpus", "--cases", "150",
                                "--seed", "1", "--out", Folder / Target},
                               "fixed");
    EXPECT_EQ(Said.Status, 0) << Said.Out << Said.Errors;
  }
}

} // namespace
