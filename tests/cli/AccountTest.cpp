// The account of a finding, in Markdown and HTML.
#include "cli/account/Account.h"
#include "cli/account/RuleWords.h"
#include "cli/report/Markup.h"
#include "formats/ir/Legend.h"
#include "oracles/Rule.h"
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

testing::AssertionResult says(StringRef Text, ArrayRef<StringRef> Parts) {
  StringRef Rest = Text;
  for (StringRef Part : Parts) {
    if (!Rest.contains(Part))
      return testing::AssertionFailure()
             << "'" << Part.str() << "' is not in its place in\n"
             << Text.str();
    Rest = Rest.split(Part).second;
  }
  return testing::AssertionSuccess();
}

Account accountOf(StringRef Oracle, StringRef Rule, StringRef Place = "") {
  Account Facts;
  Facts.Stored.Found = {Finding::Bug, Rule.str(),
                        Place.str(),  explain("the branch in f", "900", "100"),
                        {},           Oracle.str()};
  Facts.Stored.Version = "19.1.7";
  return Facts;
}

std::string reportOf(const Account &Facts) {
  return markdownOf(Facts.document());
}

std::string reducedReport(std::vector<std::string> Arguments) {
  ScratchFolder Out;
  Arguments.insert(Arguments.begin(),
                   {"reduce", "--no-bisect", "-o", Out.path()});
  Answer Result = miscountSays(Arguments);
  EXPECT_EQ(Result.Status, 1) << Result.Errors;
  return must(readFile(Out / "report.md"));
}

TEST(Accounts, EachRuleHasItsWords) {
  for (const Rule *Declared : allRules()) {
    const RuleWords *Words = findRuleWords(Declared->Oracle, Declared->Name);
    EXPECT_TRUE(Words) << Declared->fullName()
                       << " needs a row in cli/account/";
    if (!Words)
      continue;
    EXPECT_TRUE(Words->Title.contains(' ')) << Declared->fullName();
    EXPECT_TRUE(Words->Impact.ends_with(".")) << Declared->fullName();
    // These have no one place in LLVM. The weight and code oracles name the
    // pass.
    if (!isDeath(Declared->Oracle) && Declared->Oracle != "determinism" &&
        Declared->Oracle != "counts-conserved" &&
        Declared->Oracle != "same-code" &&
        !Declared->Oracle.starts_with("weights-"))
      EXPECT_NE(cat(Words->Suspects, Declared->Follows), "")
          << Declared->fullName();
  }
  for (const RuleWords &Words : allRuleWords())
    EXPECT_TRUE(
        findRule(Words.Rule.split('/').first, Words.Rule.split('/').second))
        << Words.Rule.str() << " names no rule";
}

TEST(Accounts, ANewFindingSaysWhereToLook) {
  EXPECT_TRUE(
      says(reportOf(accountOf("flow", "call-targets", "promoted-suffix")),
           {"# An indirect call is left with wrong targets",
            "(promoted suffix)\n", findRule("flow", "call-targets")->Statement,
            "expected: 900", "What the user loses",
            "Where to look:** `updateIDTMetaData`", "not been traced",
            "No other release was tried", "**New:**", "model-written"}));
}

TEST(Accounts, ANoticeIsNotCalledNew) {
  Account Facts = accountOf("true-counts", "self-loop");
  Facts.Stored.Found.Kind = Finding::Notice;
  EXPECT_TRUE(says(reportOf(Facts), {"A notice, not a bug"}));
  EXPECT_FALSE(StringRef(reportOf(Facts)).contains("New"));
}

TEST(Accounts, ReleasesReadAsTrueForAnyPattern) {
  // From 16 on, each release fails, passes, cannot tell or is not installed.
  for (auto [Pattern, Text] :
       {std::pair<StringRef, StringRef>("FF", "shows in 16 and 17"),
        {"PFF", "new in 17; shows in 17 and 18; not in 16"},
        {"?FP", "fixed in 18; shows in 17; not in 18; cannot tell for 16"},
        {"PFP", "new in 17; fixed in 18; shows in 17; not in 16 and 18"},
        {"FPF", "shows in 16 and 18; not in 17"},
        {"PFPF", "shows in 17 and 19; not in 16 and 18"},
        {"FPFPF", "shows in 16, 18 and 20; not in 17 and 19"},
        {"P?F", "shows in 18; not in 16; cannot tell for 17"},
        {"F P", "shows in 16; not in 18"},
        {"P?", "does not show in 16; cannot tell for 17"},
        {"??", "no LLVM can tell"}}) {
    std::vector<Trial> Trials;
    for (auto [Index, State] : llvm::enumerate(Pattern))
      if (State != ' ')
        Trials.push_back({cat(16 + Index), cat(16 + Index, ".1.0"), "",
                          State == 'F'   ? Replay::Fails
                          : State == 'P' ? Replay::Passes
                                         : Replay::CannotTell});
    EXPECT_EQ(History(Trials).text(), Text) << Pattern.str();
  }
}

TEST(Accounts, AnOracleWithoutRulesGetsOne) {
  EXPECT_TRUE(
      says(reportOf(accountOf("my-oracle", "too-hot")),
           {"# LLVM breaks the rule \"too hot\" of the oracle my-oracle\n",
            "expected: 900", "Where to look"}));
  EXPECT_TRUE(says(reportOf(accountOf("flow", "undeclared")),
                   {must(findOracle("flow"))->Invariant}));
}

TEST(Accounts, ABugThatIsNoLongerListedIsStillReported) {
  Account Facts = accountOf("true-counts", "entry-count");
  Facts.Stored.KnownAs = "long-gone";
  Facts.describeKnownBug();
  EXPECT_TRUE(
      says(reportOf(Facts), {"# A function gets a wrong entry count",
                             "`long-gone`, which is no longer listed"}));
}

TEST(Accounts, OnlyATestThatFailedIsSaidToFail) {
  Account Facts = accountOf("true-counts", "entry-count");
  Facts.Test = {"reproducer.ll", "; RUN: true\n"};
  EXPECT_TRUE(says(reportOf(Facts), {"**The test below was not run"}));
  Facts.Test.Result = LitTest::Passes;
  EXPECT_TRUE(says(reportOf(Facts), {"**The test below passes"}));
  Facts.Test.Result = LitTest::CannotRun;
  EXPECT_TRUE(says(reportOf(Facts), {"**The test below could not be run"}));
  Facts.Test.Result = LitTest::Fails;
  EXPECT_TRUE(says(reportOf(Facts), {"\nThe test below fails"}));
}

TEST(Accounts, UsersTextStaysText) {
  Account Facts = accountOf("true-counts", "entry-count");
  Facts.Stored.Found.Message = "```\n<b>f</b>";
  Facts.Stored.KnownAs = "a`b";
  Facts.Known = BugDescription{"a`b", "Bad <i>[x](y)\n# z"};
  Facts.Known->Upstream = "javascript:alert(1)";
  EXPECT_TRUE(says(reportOf(Facts), {"# Bad \\<i\\>\\[x\\](y) \\# z\n",
                                     "````\n```\n<b>f</b>\n````", "`` a`b ``",
                                     " javascript:alert(1)"}));
  std::string Html = htmlOf(Facts.document(), "");
  EXPECT_TRUE(says(Html, {"&lt;b&gt;f&lt;/b&gt;"}));
  EXPECT_FALSE(StringRef(Html).contains("href"));
  Facts.Known->Upstream = "https://example.org/1";
  EXPECT_TRUE(says(htmlOf(Facts.document(), ""),
                   {"<a href=\"https://example.org/1\">"}));
}

TEST(Accounts, AStackKeepsOnlyLLVMsOwnFrames) {
  Stack Death = Stack::fromLog(
      "Stack dump:\n0.\tProgram arguments: opt a.ll\n1.\tRunning pass \"p\"\n"
      " #0 0x01 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) "
      "(/l/a.so+0x1)\n"
      " #1 0x02 (/l/a.so+0x2)\n"
      " #2 0x03 abort ./stdlib/abort.c:81:7\n"
      " #3 0x04 void std::vector<int, A<int>>::f<B (*)()>(int) (/l/a.so+0x3)\n"
      " #4 0x05 (anonymous namespace)::Loader::walk(int) const /s/a.cpp:1:2\n"
      " #5 0x05 (anonymous namespace)::Loader::walk(int) const /s/a.cpp:1:2\n"
      "6  libLLVM.so.19.1 0x06 llvm::Pass::run(llvm::Module&) + 70\n"
      " #7 0x07 main (/l/opt+0x7)\n");
  EXPECT_EQ(Death.text(), "Running pass \"p\"\n#0 std::vector::f\n"
                          "#1 Loader::walk (2 frames)\n#2 Pass::run\n");
  EXPECT_EQ(Death.suspect(), "Loader::walk");
}

TEST(Accounts, InvalidCodeHasTheVerifiersFirstErrorAndItsPass) {
  Account Facts = accountOf("valid-output", "machine-verifier");
  Facts.Death = Stack::fromVerifier(
      "\n# After Some Pass\nbb.0:\n\n*** Bad machine code: One ***\n- "
      "function: f\n\n*** Bad machine code: Two ***\n");
  EXPECT_TRUE(says(reportOf(Facts),
                   {"after the pass `Some Pass`",
                    "```\n*** Bad machine code: One ***\n- function: f\n```"}));
}

TEST(Accounts, NumbersAreDecoded) {
  StringRef Module = "define void @foo.llvm.7() {\n"
                     "  call void @llvm.pseudoprobe(i64 6699318081062747564, "
                     "i64 1, i32 0, i64 -9223372036854775808)\n}\n"
                     "!1 = !DILexicalBlockFile(discriminator: 186646559)\n";
  EXPECT_EQ(withNamesForGuids("6699318081062747564, -2012135647395072713 and "
                              "1234567890123456789",
                              {Module, "bar:1:1\n"}),
            "GUID(foo), GUID(bar) and 1234567890123456789");
  decltype(legendOf("")) Legend = {
      {"6699318081062747564", "the GUID of foo"},
      {"-9223372036854775808", "a block probe's factor of 50%"},
      {"186646559", "direct call probe 3 at 100%"}};
  EXPECT_EQ(legendOf(Module), Legend);
  EXPECT_EQ(describeFSBits(2 | 5 << 14), "base 2, FS pass 2: 5");
}

TEST(Accounts, AMessageNamesCallTargets) {
  Answer Result =
      miscountSays({"check", sourcePath("corpus/bugs/promoted-suffix")});
  EXPECT_TRUE(says(Result.Out, {"expected: total ", ", GUID("}));
}

TEST(Accounts, AKnownBugHasItsEntrysWords) {
  BugDescription Bug =
      must(describeBug(must(findKnownBug("call-count-wraps"))));
  std::string Stem = sourcePath("corpus/regressions/large-counts");
  std::string Report =
      reducedReport({Stem + ".ll", "--profile", Stem + ".prof"});
  EXPECT_TRUE(
      says(Report, {"# " + Bug.Title, Bug.Impact, Bug.AtFault, Bug.Releases,
                    "`miscount bugs call-count-wraps --patch SOURCE`",
                    "model-written", Bug.Example, "The test below fails"}));
  EXPECT_FALSE(StringRef(Report).contains("fuzzer"));
}

TEST(Accounts, ACrashHasItsMessageAndStack) {
  EXPECT_TRUE(
      says(reducedReport({sourcePath("corpus/bugs/zero-guid")}),
           {"Assertion `", "## Stack", "#0 ", "MCPseudoProbeInlineTree::"}));
}

} // namespace
