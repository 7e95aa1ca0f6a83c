// check --target passes on what users bring: their own IR, and their own
// passes.

#include "tests/Support.h"
#include "llvm/Support/FileSystem.h"

using namespace miscount;
using namespace miscount::test;

namespace {

constexpr StringRef Biased = R"(
define void @f(i1 %c) !prof !0 {
entry:
  br i1 %c, label %yes, label %no, !prof !1
yes:
  call void @onYes()
  ret void
no:
  call void @onNo()
  ret void
}
declare void @onYes()
declare void @onNo()
!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 900, i32 100}
)";

class UsersPasses : public testing::Test {
protected:
  Answer check(StringRef IR, const std::string &Passes,
               std::vector<std::string> More = {}) const {
    must(writeFile(Folder / "my module.ll", IR));
    More.insert(More.begin(), {"check", Folder / "my module.ll", "--target",
                               "passes", "--passes", Passes, "--json"});
    return miscountSays(More);
  }
  static std::string inputOf(StringRef Bug) {
    return must(readFile(sourcePath(cat("corpus/bugs/", Bug, "/input.ll"))));
  }

  ScratchFolder Folder;
  std::string Plugin = "--llvm-flag=-load-pass-plugin=" MISCOUNT_PLUGIN;
};

TEST_F(UsersPasses, APluginThatSwapsWeightsIsABug) {
  for (const char *Passes : {"spoil", "default<O2>"}) {
    Answer Said = check(Biased, Passes, {Plugin});
    EXPECT_EQ(Said.Status, 1) << Said.Errors;
    EXPECT_TRUE(StringRef(Said.Out).contains("counts-conserved/flow/"))
        << Said.Out;
  }
}

TEST_F(UsersPasses, AFoldedLatchIsKnownInsideALoopWithARemainder) {
  for (const char *Name : {"equal-latches", "unreached-latch"}) {
    Answer Said =
        check(must(readFile(
                  sourcePath(cat("corpus/regressions/unroll-", Name, ".ll")))),
              "loop-unroll",
              {"--llvm-flag=-unroll-runtime", "--llvm-flag=-unroll-count=4",
               "--llvm-flag=-unroll-runtime-epilog"});
    EXPECT_TRUE(StringRef(Said.Out).contains("unroll-folded-backedge"))
        << Said.Out;
  }
}

TEST_F(UsersPasses, ALoopThatIsNeverEnteredDoesNotRun) {
  // Swapped, these weights skip the loop, and would never leave it.
  Answer Said = check(R"(
declare i1 @skips()
declare i1 @ends()
define void @f() !prof !0 {
entry:
  %skip = call i1 @skips()
  br i1 %skip, label %done, label %loop, !prof !1
loop:
  %end = call i1 @ends()
  br i1 %end, label %done, label %loop, !prof !2
done:
  ret void
}
!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 0, i32 1}
!2 = !{!"branch_weights", i32 1, i32 0}
)",
                      "spoil", {Plugin, "--oracle=counts-conserved"});
  EXPECT_EQ(Said.Status, 1) << Said.Out << Said.Errors;
}

TEST_F(UsersPasses, APluginThatDropsWeightsIsANotice) {
  Answer Said =
      check(Biased, "spoil", {Plugin, "--llvm-flag=-spoil-by-dropping"});
  EXPECT_EQ(Said.Status, 0) << Said.Errors;
  EXPECT_TRUE(StringRef(llvm::join(Said.signatures("notice"), " "))
                  .contains("weights-kept/lost/"))
      << Said.Out;
}

TEST_F(UsersPasses, AModuleWithoutWeightsIsNoPass) {
  Answer Said = check("define i32 @f() {\n%x = add i32 1, 2\nret i32 %x\n}\n",
                      "instcombine");
  EXPECT_EQ(Said.Status, 2);
  EXPECT_TRUE(StringRef(Said.Out + Said.Errors).contains("has no weights"))
      << Said.Out << Said.Errors;
}

TEST_F(UsersPasses, WeightsThatAreOnlyPresentAreNoPass) {
  // The result has no branch, no count and no call, so nothing can be wrong.
  Answer Said = check(R"(
define void @f(i1 %c) {
entry:
  br i1 %c, label %yes, label %no, !prof !0
yes:
  br label %no
no:
  ret void
}
!0 = !{!"branch_weights", i32 900, i32 100}
)",
                      "simplifycfg");
  EXPECT_EQ(Said.Status, 2) << Said.Out;
}

TEST_F(UsersPasses, ADeadCallDoesNotMakeItsCalleeWrong) {
  Answer Said = check(R"(
define void @f() !prof !0 {
  %unused = call i32 @pure()
  ret void
}
define i32 @pure() nounwind willreturn memory(none) !prof !0 {
  ret i32 0
}
!0 = !{!"function_entry_count", i64 1000}
)",
                      "early-cse");
  EXPECT_EQ(Said.Status, 0) << Said.Out << Said.Errors;
}

TEST_F(UsersPasses, WeightsThatACalleeRulesOutAreNotThePassesFault) {
  // No run has the select's weights, as @zero never returns anything else.
  Answer Said = check(R"(
define i32 @f(i1 %c) !prof !0 {
  %value = call i32 @zero()
  %isZero = icmp eq i32 %value, 0
  %both = or i1 %isZero, %c
  %result = select i1 %both, i32 1, i32 2, !prof !1
  br i1 %c, label %yes, label %no, !prof !2
yes:
  ret i32 %result
no:
  ret i32 0
}
define internal i32 @zero() !prof !0 {
  ret i32 0
}
!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 500, i32 500}
!2 = !{!"branch_weights", i32 100, i32 900}
)",
                      "ipsccp", {"--oracle=weights-determined"});
  EXPECT_EQ(Said.Status, 0) << Said.Out << Said.Errors;
  EXPECT_TRUE(Said.signatures("notice").empty()) << Said.Out;
}

TEST_F(UsersPasses, ExplainGivesTheShareThatIsMisplaced) {
  Answer Said = check(Biased, "spoil", {Plugin, "--explain"});
  // Eight hundred of the thousand runs have gone to the wrong side.
  EXPECT_NEAR(std::stod(between(Said.Out, "\"misplaced_share\":", ",").str()),
              0.8, 0.05)
      << Said.Out;
}

TEST_F(UsersPasses, OneWrongFunctionAmongManyIsFound) {
  std::string IR = inputOf("rotate-second-exit");
  std::vector<std::string> Alone = check(IR, "loop-rotate").signatures();
  ASSERT_FALSE(Alone.empty());
  for (int Other = 0; Other < 30; ++Other)
    IR += cat("define i32 @g", Other, "(i32 %a) !prof !0 {\n",
              "%b = add i32 %a, 0\nret i32 %b\n}\n");
  EXPECT_EQ(check(IR, "instsimplify,loop(loop-rotate)").signatures(), Alone);
}

TEST_F(UsersPasses, ExecutedCodeReachesNothingOutside) {
  std::string Witness = Folder / "made", IR = inputOf("nested-xor");
  std::string Body = R"(
  call i32 @mkdir(ptr @path, i32 493)
  store volatile i64 0, ptr inttoptr (i64 8 to ptr)
  call void @abort()
  call void @onYes()
)";
  StringRef Call = "  call void @onYes()\n";
  IR.replace(IR.find(Call), Call.size(), Body);
  IR += cat("@path = constant [", Witness.size() + 1, " x i8] c\"", Witness,
            "\\00\"\ndeclare i32 @mkdir(ptr, i32)\ndeclare void @abort()\n");
  Answer Said = check(IR, "simplifycfg");
  // Only execution can give this finding.
  EXPECT_TRUE(StringRef(Said.Out).contains("weights-determined/impossible/"))
      << Said.Out << Said.Errors;
  EXPECT_FALSE(llvm::sys::fs::exists(Witness));
}

TEST_F(UsersPasses, InlineAssemblyIsNotExecuted) {
  std::string IR = inputOf("nested-xor");
  IR.insert(IR.find("  call void @onYes()"),
            "  call void asm sideeffect \"ud2\", \"\"()\n");
  Answer Said = check(IR, "simplifycfg");
  EXPECT_EQ(Said.Status, 2) << Said.Out << Said.Errors;
  EXPECT_TRUE(StringRef(Said.Out).contains("counts-conserved/unproven/"))
      << Said.Out;
}

} // namespace
