// What is decided without true counts, and what is counted as undecided.
#include "tests/verdicts/Sources.h"
#include "verdicts/Ledger.h"

using namespace miscount;
using namespace miscount::test;

namespace {

class Decided : public SourceTest {};

class Plugin : public SourceTest,
               public testing::WithParamInterface<
                   std::pair<const char *, const char *>> {};

TEST_P(Plugin, IsBlamedOnlyIfItForgetsTheCounts) {
  auto [Option, Pass] = GetParam();
  for (bool IsBuild : {true, false}) {
    Strings More = transformBy(Option);
    More.emplace_back("--fail-on=new");
    Answer Reply = checkSource(More, IsBuild);
    EXPECT_EQ(Reply.Status, 1) << Reply.Out << Reply.Errors;
    for (const json::Object &Found : findingsIn(Reply))
      EXPECT_TRUE(Found.getBoolean("new") != true ||
                  Found.getString("signature")->contains(cat("/", Pass)))
          << Reply.Out;
    More.emplace_back("--llvm-flag=-transform-mends");
    Reply = checkSource(More, IsBuild);
    EXPECT_EQ(Reply.Status, 0) << Reply.Out << Reply.Errors;
  }
}

// Two of the names would be those of an inliner and an unroller.
INSTANTIATE_TEST_SUITE_P(, Plugin,
                         testing::Values(std::pair("invert", "invert"),
                                         std::pair("copy", "inline-copy"),
                                         std::pair("duplicate", "unroll-call"),
                                         std::pair("reorder", "reorder-cases"),
                                         std::pair("forget", "forget-entries"),
                                         std::pair("chill", "chill")),
                         [](const auto &Info) { return Info.param.first; });

TEST_F(Decided, AConditionThatIsNegatedInItsPartsRaisesNoAlarm) {
  // Neither the numbered blocks nor their code tell the two ways apart.
  std::string IR = R"(
declare void @g(i32)
define void @f(ptr %a, ptr %b, ptr %c) !prof !0 {
  %x = icmp ult ptr %a, %c
  %y = icmp ult ptr %b, %c
  %either = select i1 %x, i1 true, i1 %y
  %neither = xor i1 %either, true
  %z = zext i1 %neither to i32
  br i1 %either, label %1, label %2, !prof !1
1:
  call void @g(i32 1)
  ret void
2:
  call void @g(i32 %z)
  ret void
}
!0 = !{!"function_entry_count", i64 100}
!1 = !{!"branch_weights", i32 90, i32 10}
)";
  Answer Reply = miscountSays({"check", file("a.ll", IR), "--target=passes",
                               "--passes=instcombine", "--json"});
  EXPECT_EQ(Reply.signatures(), Strings{}) << Reply.Out << Reply.Errors;
}

TEST_F(Decided, APluginOfTheCommandTakesItsOptionsAndMayDoNothing) {
  std::string Path = file(Name, Source), Profile = file("a.prof", Samples);
  auto CheckWith = [&](StringRef Pass) {
    return miscountSays({"check", Path, "--fail-on=new",
                         cat("--llvm-flag=-transform-by=", Pass), "--", "-O2",
                         "-fprofile-sample-use=" + Profile,
                         "-fpass-plugin=" MISCOUNT_TRANSFORMS});
  };
  expectEnding(CheckWith("invert"), 1, "/invert");
  expectEnding(CheckWith("none"), 0, "No pass of a plugin changed");
}

TEST_F(Decided, MergedFunctionsNeedNoRunAndMayBeAliases) {
  std::string IR = R"(
define void @rare() unnamed_addr !prof !0 {
  call void asm sideeffect "nop", ""()
  call void asm sideeffect "nop", ""()
  ret void
}
define void @usual() unnamed_addr !prof !1 {
  call void asm sideeffect "nop", ""()
  call void asm sideeffect "nop", ""()
  ret void
}
!0 = !{!"function_entry_count", i64 100}
!1 = !{!"function_entry_count", i64 9000}
)";
  for (StringRef Aliases : {"true", "false"})
    expectEnding(
        miscountSays({"check", file("a.ll", IR), "--target=passes",
                      "--passes=mergefunc",
                      cat("--llvm-flag=-mergefunc-use-aliases=", Aliases)}),
        1, "expected: 9100");
}

TEST_F(Decided, AShareIsByKindAndByHeat) {
  // The loader gives no counts to the hotter of the two functions.
  replace(Source, "noinline", "noinline, nodebug");
  json::Object All = checkSource().json();
  for (const json::Value &Kind : *All.getArray("kinds"))
    EXPECT_LT(Kind.getAsObject()->getNumber("share"), 0.05);
  EXPECT_LT(All.getNumber("checked_share"), 0.05);
}

TEST_F(Decided, WhatIsUndecidedShowsByPassWithItsReason) {
  Answer Reply = checkSource({"--out", Folder / "out"});
  json::Object All = Reply.json();
  EXPECT_TRUE(llvm::any_of(*All.getArray("undecided"), [](const auto &Line) {
    return Line.getAsObject()->getString("pass") == "loop-rotate" &&
           Line.getAsObject()->getString("reason")->contains("not executed");
  })) << Reply.Out;
  EXPECT_LT((*All.getArray("kinds"))[1].getAsObject()->getNumber("share"), 1);
  miscountSays({"report", Folder / "out"});
  for (StringRef Page : {"out/report.html", "out/junit.xml"})
    EXPECT_TRUE(
        StringRef(must(readFile(Folder / Page))).contains("not executed"));
}

TEST_F(Decided, AFaultWithoutProofIsShownAsUndecided) {
  // Inline assembly keeps the function from being executed.
  std::string IR =
      must(readFile(sourcePath("corpus/bugs/three-way-last-case/input.ll")));
  IR.insert(IR.find("  call void @"),
            "  call void asm sideeffect \"nop\", \"\"()\n");
  Answer Reply = miscountSays({"check", file("a.ll", IR), "--target", "passes",
                               "--passes", "simplifycfg"});
  expectEnding(Reply, 0, "counts-conserved     undecided");
  expectEnding(Reply, 0, "notice: counts-conserved/unproven/simplifycfg");
}

TEST_F(Decided, PassesThatChangeNothingAreNoPass) {
  Source = "void show(int);\nvoid walk(int n) {\n  show(n);\n}\n";
  expectEnding(checkSource({"--target", "passes"}, /*IsBuild=*/false), 2,
               "no weights were checked");
}

TEST_F(Decided, TheMIRLoadersDoNotAnswerForAnIdleLoader) {
  replace(Module, "\"use-sample-profile\" ", "");
  expectEnding(miscountSays({"check", file("a.ll", Module), "--profile",
                             file("a.prof", Counts)}),
               2, "no function was annotated");
}

TEST_F(Decided, ATwinAloneMakesNoFunctionChecked) {
  expectEnding(check({"--oracle", "same-profile"}), 0,
               "1 annotated, 0 checked");
}

TEST_F(Decided, ATwinThatLLVMRefusesIsCounted) {
  WrappedLLVM LLVM("opt",
                   "grep -qs ' 1: 100$' input.prof || [ ! -e input.prof ]"
                   " || { echo 'error: no' >&2; exit 1; }");
  Answer Reply = check({"--llvm", LLVM.path()});
  expectEnding(Reply, 0, "same-profile: LLVM refuses a twin");
  expectEnding(Reply, 0, "crash: a run was refused or avoided");
}

TEST_F(Decided, AKernelWithoutTheSchedulersOraclesIsNoPass) {
  std::string Kernel = sourcePath("corpus/bugs/split-load-size/input.ll");
  Strings Arguments = {"check", Kernel, "--llvm-flag=-mcpu=gfx900", "--out",
                       Folder / "out"};
  expectEnding(miscountSays(Arguments, StockTools), 2,
               "no schedules were checked");
  EXPECT_EQ(miscountSays({"report", Folder / "out"}).Status, 2);
  EXPECT_TRUE(
      StringRef(must(readFile(Folder / "out/junit.xml"))).contains("<error"));
}

TEST_F(Decided, ARunnerThatCannotBeBuiltIsNoPass) {
  // The FS watcher is only a part of what these oracles check.
  std::string Command =
      cat("MISCOUNT_CACHE=", file("no-folder", ""), " $miscount check ",
          file("a.ll", Module), " --profile ", file("a.prof", Counts),
          " --target mir-loader --llvm ");
  expectEnding(shellSays(Command + Stock), 2, "cannot apply to FS");
  expectEnding(shellSays(Command + StockTools), 0, "Cannot apply to FS");
}

TEST_F(Decided, AKnownHangLeavesTheOtherFunctionsJudged) {
  std::string Hanging = sourcePath("corpus/bugs/peel-count-wraps/input");
  Module = must(readFile(Hanging + ".ll")) + R"(
define void @other(i1 %c) "use-sample-profile" !dbg !20 {
  br i1 %c, label %a, label %b, !dbg !21
a:
  store volatile i1 true, ptr @io, !dbg !22
  br label %b
b:
  ret void
}
!20 = distinct !DISubprogram(name: "other", file: !1, line: 11, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 12, scope: !20)
!22 = !DILocation(line: 13, scope: !20)
)";
  Counts =
      must(readFile(Hanging + ".prof")) + "other:190:99\n 1: 100\n 2: 90\n";
  auto Check = [&](Strings More) {
    More.insert(More.end(),
                {"--profile", file("a.prof", Counts), "--time-limit=1",
                 "--fail-on=new", "--target=passes",
                 "--passes=function(loop-unroll),invert"});
    More.insert(More.begin(), {"check", file("a.ll", Module)});
    return miscountSays(More);
  };
  expectEnding(Check(transformBy("", /*Mends=*/true)), 0,
               "LLVM dies in the function");
  expectEnding(Check(transformBy("")), 1, "/invert");
}

TEST_F(Decided, ACrashThatNamesNoFunctionIsFoundByHalving) {
  WrappedLLVM LLVM("opt",
                   "[ -e input.prof ] && grep -qs 'define.*@bad' input.ll"
                   " && kill -SEGV $$");
  for (StringRef Name : {"a", "bad", "c"})
    Module += cat("define void @", Name, "() {\n  ret void\n}\n");
  Answer Reply = check({"--llvm", LLVM.path()});
  expectEnding(Reply, 1, "bug: crash/segmentation-fault");
  expectEnding(Reply, 1, "3 defined, 1 matched, 1 annotated, 1 checked");
}

TEST_F(Decided, ACampaignThatJudgesNoCountsIsNoPass) {
  Strings Fuzz = {"fuzz", "--cases=60", "--out", Folder / "passes",
                  "--passes=verify"};
  expectEnding(miscountSays(Fuzz), 2, "no weights were checked");
  file("seeds/a.ll", Module);
  file("seeds/a.prof", "another:200:99\n 1: 100\n");
  Fuzz = {"fuzz",    "--cases=60",    "--out", Folder / "seeded",
          "--seeds", Folder / "seeds"};
  expectEnding(miscountSays(Fuzz), 2, "no loaded counts were checked");
}

TEST_F(Decided, ACrashThatDoesNotReproduceIsNoPass) {
  WrappedLLVM LLVM("opt", cat("[ -e input.prof ] && mkdir '", Folder / "once",
                              "' 2>/dev/null && kill -ILL $$"));
  expectEnding(miscountSays({"fuzz", "ir-loader", "--oracle=crash", "--cases=5",
                             "--no-corpus", "--out", Folder / "out"},
                            LLVM.path()),
               2, "a crash did not reproduce");
}

TEST(Checks, AFindingTakesThePlaceOfItsCheck) {
  Verdict Result;
  Result.check({"f"}, 3);
  Result.report({Finding::Bug, "rule"});
  Finding Suspected{Finding::Notice, "unproven"};
  Suspected.IsUnproven = true;
  Result.report(Suspected);
  Result.report({Finding::Notice, "estimate"});
  EXPECT_EQ(Result.count(Check::Holds), 2u);
  for (auto Outcome : {Check::Violated, Check::Excused, Check::Undecided})
    EXPECT_EQ(Result.count(Outcome), 1u);
}

} // namespace
