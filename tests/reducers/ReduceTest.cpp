// Reductions, the search over them, and the lit tests that come of it.
#include "BuildConfig.h"
#include "reducers/FollowProbes.h"
#include "reducers/Search.h"
#include "reducers/lit/LitTest.h"
#include "support/Process.h"
#include "tests/Support.h"
#include "tests/cli/Mishaps.h"
#include "llvm/Support/FileSystem.h"

using namespace miscount;
using namespace miscount::test;

namespace {

std::string regression(StringRef Name) {
  return sourcePath(cat("corpus/regressions/", Name));
}

bool has(StringRef Text, StringRef Part) { return Text.contains(Part); }

/// The status of ci/run-lit: 0 if the test passes, 1 if it fails.
int lit(const std::string &Test, const std::string &LLVM) {
  return runProgram(sourcePath("ci/run-lit"), {Test, LLVM}, ".", 60).Status;
}

class Reduce : public testing::Test {
protected:
  std::string file(StringRef Name, StringRef Contents) {
    must(writeFile(Folder / Name, Contents));
    llvm::sys::fs::setPermissions(Folder / Name, llvm::sys::fs::owner_all);
    return Folder / Name;
  }
  Answer reduce(std::vector<std::string> Arguments) {
    Arguments.insert(Arguments.begin(),
                     {"reduce", "--json", "--no-bisect", "-o", Out});
    return miscountSays(Arguments);
  }

  ScratchFolder Folder;
  std::string Out = Folder / "résultat 100%";
  std::string Test = Out + "/reproducer.ll";
};

TEST(Reductions, EachShrinksGeneratedCasesAndMostlyKeepsThemValid) {
  std::unique_ptr<Harness> LLVM = makeRecoveringHarness();
  std::vector<Case> Cases;
  for (Target T : {Target::IRLoader, Target::ThinLTO, Target::ProfileIO})
    for (uint64_t Seed = 1; Seed <= 8; ++Seed) {
      Session S(*LLVM);
      Cases.push_back(generatedCase(T, Seed, S));
      for (std::string &Module : Cases.back().Modules)
        Module = withNamedValues(
            LLVM->run({Job::Optimize, Job::Plain, {Module}}).Output, true);
    }
  std::pair<StringRef, Reduction *> All[] = {
#define MISCOUNT_REDUCTION(Name) {#Name, Name},
#include "reducers/Reductions.def"
  };
  for (auto [Name, Apply] : All) {
    unsigned Changed = 0, Valid = 0;
    for (const Case &C : Cases) {
      Case Untouched = C, Reduced = C;
      Picker None;
      Apply(Untouched, None);
      ASSERT_EQ(hashOf(Untouched), hashOf(C)) << Name.str();
      Picker One(None.asked() / 2, None.asked() / 2 + 1);
      Apply(Reduced, One);
      ASSERT_EQ(One.asked(), None.asked()) << Name.str();
      if (hashOf(Reduced) == hashOf(C))
        continue;
      ++Changed;
      Valid += llvm::all_of(Reduced.Modules, [&](const std::string &Module) {
        return LLVM->run({Job::Optimize, Job::Plain, {Module}}).finished();
      });
    }
    EXPECT_GT(Changed, 0u) << Name.str();
    EXPECT_GE(3 * Valid, 2 * Changed) << Name.str();
  }
}

TEST(Search, FindsTheSameMinimumOnAnyNumberOfCores) {
  Case Start;
  for (unsigned I = 0; I < 200; ++I)
    Start.Flags.push_back(cat("-f", I));
  for (unsigned Jobs : {1, 3}) {
    Search S(Start,
             [](const Case &, Case &C) {
               return C.Flags.value("f17") && C.Flags.value("f150");
             },
             {Jobs});
    S.runToFixedPoint();
    EXPECT_EQ(S.best().Flags, (FlagList{"-f17", "-f150"}));
    EXPECT_LT(S.Tested, 60u);
  }
}

TEST(Search, KeepsItsBestWhenStopped) {
  Case Start;
  Start.Flags = {"-a", "-b", "-c", "-d"};
  bool Stop = false;
  Search S(Start, [](const Case &, Case &C) { return !C.Flags.empty(); },
           {1, [&] { return Stop; },
            [&](const Search &Now) { Stop = Now.best().Flags.size() < 4; }});
  S.runToFixedPoint();
  EXPECT_EQ(S.best().Flags.size(), 3u);
}

TEST(Reductions, AProfileFollowsItsProbes) {
  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  auto WithBlocks = [](StringRef Blocks) {
    return Case{Target::IRLoader,
                {cat("define void @f() {\nentry:\n", Blocks,
                     "  br label %last\nlast:\n  ret void\n}\n")}};
  };
  auto ChecksumOf = [&](const Case &C) {
    Job Insert{Job::Optimize, Job::Plain, C.Modules};
    Insert.Passes = "pseudo-probe";
    std::string Text = LLVM->run(Insert).Output;
    return ir::Module(Text).probeDescriptors().begin()->second.Checksum;
  };
  Case Before = WithBlocks("  br label %gone\ngone:\n"), After = WithBlocks("");
  Before.Profile = After.Profile = cat(
      "f:6:1\n 1: 1\n 2: 2\n 3: 3\n !CFGChecksum: ", ChecksumOf(Before), "\n");
  followProbes(Before, After, *LLVM);
  EXPECT_EQ(After.Profile, cat("f:6:1\n 1: 1\n 2: 3\n !CFGChecksum: ",
                               ChecksumOf(After), "\n"));
}

TEST(Reductions, LongNamesAreShortenedEverywhere) {
  Case C{Target::IRLoader,
         {"declare void @_Z3foov.llvm.7()\n"
          "!0 = !DISubprogram(linkageName: \"_Z3foov\")\n"}};
  C.Profile = "_Z3foov:2:1\n 1: 1 _Z3foov:1\n 2: _Z3foov:1\n";
  Picker All(0, 9);
  shortenNames(C, All);
  EXPECT_EQ(C.Modules[0], "declare void @f1.llvm.7()\n"
                          "!0 = !DISubprogram(linkageName: \"f1\")\n");
  EXPECT_EQ(C.Profile, "f1:2:1\n 1: 1 f1:1\n 2: f1:1\n");
}

TEST_F(Reduce, TheTestFailsUntilTheBugIsFixed) {
  REQUIRE_RELEASE(11);
  Answer Result = reduce({regression("merged-twice.ll"), "--profile",
                          regression("merged-twice.prof"), "--llvm", "11"});
  ASSERT_EQ(Result.Status, 1) << Result.Errors;
  EXPECT_LE(*Result.json().getInteger("ir_lines"), 20);
  EXPECT_LE(*Result.json().getInteger("profile_lines"), 3);
  EXPECT_EQ(lit(Test, "11"), 1);
  EXPECT_EQ(lit(Test, Stock), 0);
  EXPECT_TRUE(has(must(readFile(Out + "/report.md")), "expected: 101"));
}

TEST_F(Reduce, LitTellsAReadersCrashFromItsRefusal) {
  Answer Result = reduce({"empty-text-context", "--llvm", MISCOUNT_LLVM_TOOLS});
  ASSERT_EQ(Result.Status, 1) << Result.Errors;
  EXPECT_EQ(lit(Test, Stock), 1);
  WrappedLLVM Refusing("llvm-profdata", "exit 1");
  EXPECT_EQ(lit(Test, Refusing.path()), 0);
}

TEST_F(Reduce, TheResultIsTheSameFinding) {
  Answer Result = reduce({sourcePath("corpus/bugs/nodebug-callee")});
  std::vector<std::string> Bug = {"probe-identity/call-probe-inherited"};
  EXPECT_EQ(Result.signatures(), Bug) << Result.Errors;
  EXPECT_EQ(Result.json().getBoolean("test_fails"), true);
  EXPECT_EQ(miscountSays({"check", Out + "/finding", "--json"}).signatures(),
            Bug);
  EXPECT_FALSE(has(must(readFile(Test)), "default<O2>"));
}

TEST_F(Reduce, AScriptGetsTheProfileInItsOwnFormat) {
  Job Encode{Job::ConvertProfile,
             Job::Plain,
             {},
             false,
             must(readFile(regression("merged-twice.prof")))};
  Encode.Encoding.Format = ProfileFormat::ExtBinary;
  std::string Profile =
      file("my.prof", makeIsolatedHarness()->run(Encode).Output);
  std::string Script = file("is it.sh", "#!/bin/sh\n"
                                        "grep -q 'call void @sink' \"$1\" &&\n"
                                        "grep -qa callee my.prof &&\n"
                                        "! grep -qa 'callee:' \"$2\"\n");
  Answer Result = reduce(
      {regression("merged-twice.ll"), "--profile", Profile, "--test", Script});
  ASSERT_EQ(Result.Status, 0) << Result.Errors;
  EXPECT_EQ(Result.json().getInteger("ir_lines"), 5);
  EXPECT_EQ(Result.json().getInteger("profile_lines"), 1);
  EXPECT_TRUE(isBinaryProfile(must(readFile(Out + "/reproducer.prof"))));
}

TEST_F(Reduce, AnInputThatDoesNotFailIsRefused) {
  std::vector<std::string> Healthy = {
      regression("merged-twice.ll"), "--profile",
      regression("merged-twice.prof"), "--oracle", "merge-once"};
  Answer Result = reduce(Healthy);
  EXPECT_EQ(Result.Status, 2);
  EXPECT_TRUE(has(Result.Errors, "nothing to reduce")) << Result.Errors;
  Healthy.insert(Healthy.end(), {"--test", file("no", "#!/bin/sh\nexit 7\n")});
  Result = reduce(Healthy);
  EXPECT_EQ(Result.Status, 2);
  EXPECT_TRUE(has(Result.Errors, "exits with 7")) << Result.Errors;
}

TEST_F(Reduce, UsersTextAndBytesSurviveLit) {
  Job J{Job::Optimize,
        Job::Plain,
        {"@s = global [10 x i8] c\"RUN: false\"\n"
         "define void @f() {\n  ret void\n}\n"}};
  Job Encode{Job::ConvertProfile, Job::Plain, {}, false, "f:1:1\n 1: 1\n"};
  Encode.Encoding.Format = ProfileFormat::Binary;
  J.Profile = makeIsolatedHarness()->run(Encode).Output;
  J.Passes = "sample-profile,internalize";
  J.Flags = {"-internalize-public-api-list=%s; 'false' %(line) $(false)"};
  Finding Found{Finding::Bug,
                "rule",
                "",
                "XFAIL: *",
                {J, {"CHECK: define internal void @f("}}};
  EXPECT_EQ(
      lit(file("right.ll", LitTest(Found, MISCOUNT_RELEASE).text()), Stock), 0);
  Found.Evidence.Checks = {"CHECK: define void @f("};
  EXPECT_EQ(LitTest(Found, MISCOUNT_RELEASE)
                .runWith(makeIsolatedHarness()->ToolFolder),
            LitTest::Fails);

  EXPECT_FALSE(has(LitTest(Found, MISCOUNT_RELEASE).text(), "REQUIRES"));
  Found.Evidence.Run.Flags = {"-debug-only=sample-profile"};
  EXPECT_TRUE(
      has(LitTest(Found, MISCOUNT_RELEASE).text(), "; REQUIRES: asserts\n"));
}

} // namespace
