// miscount lit, and fuzzing from tests.
#include "tests/cli/Program.h"
#include "llvm/Support/FileSystem.h"

using namespace miscount;
using namespace miscount::test;

namespace {

/// It has no weights and no call. Rotating it misses its second exit.
constexpr StringRef TwoExits = R"(
define void @f(i32 %a, i32 %b, ptr %p) {
entry:
  %n = and i32 %a, 15
  %m = and i32 %b, 7
  br label %head
head:
  %i = phi i32 [0, %entry], [%next, %latch]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %stop = icmp eq i32 %i, %m
  br i1 %stop, label %early, label %latch
latch:
  store volatile i32 1, ptr %p
  %next = add i32 %i, 1
  br label %head
early:
  store volatile i32 2, ptr %p
  ret void
done:
  store volatile i32 3, ptr %p
  ret void
}
)";

class Lit : public ProgramTest {
protected:
  std::string test(StringRef Commands, StringRef Name = "my tests/t é.ll") {
    std::string Text;
    for (StringRef Command : llvm::split(Commands, '\n'))
      Text += cat("; RUN: ", Command, "\r\n");
    return file(Name, cat(Text, TwoExits));
  }
  static int64_t commands(const Answer &Said, StringRef Key) {
    return *Said.json().getObject("commands")->getInteger(Key);
  }
};

TEST_F(Lit, ABugNeedsNoWeightsAndItsFindingStandsAlone) {
  std::string Path = test("opt < %s -passes=loop-rotate -S | FileCheck %s");
  Answer Said = miscountSays({"lit", Path, "--out", Folder / "out"});
  EXPECT_EQ(Said.Status, 1) << Said.Errors;
  EXPECT_NE(Said.Out.find("rotate-second-exit"), std::string::npos) << Said.Out;
  EXPECT_EQ(miscountSays({"lit", Path, "--fail-on", "new"}).Status, 0);

  llvm::sys::fs::remove(Path);
  EXPECT_EQ(miscountSays({"check", Folder / "out/findings/rotate-second-exit"})
                .Status,
            1);
  EXPECT_EQ(miscountSays({"report", Folder / "out", "--no-bisect"}).Status, 1);
}

TEST_F(Lit, SaysWhyACommandIsNotJudged) {
  test("opt %s -passes=loop-simplify,simplifycfg -o %t\n"
       "opt %t -S -passes=simplifycfg\n"
       "not opt %s -passes=none\n"
       "sed s/a/b/ %s | opt -passes=gvn\n"
       "opt %s -passes=gvn -mtriple=riscv64\n"
       "llc %s -mtriple=x86_64\n"
       "opt %s -passes=dce");
  file("my tests/Inputs/unread.ll", "; RUN: opt %s -passes=gvn\n");
  Answer Said = miscountSays({"lit", Folder / "my tests", "--json"});
  EXPECT_EQ(Said.Status, 0) << Said.Errors;
  EXPECT_EQ(commands(Said, "all"), 7);
  EXPECT_EQ(commands(Said, "judged"), 2);
  for (StringRef Reason :
       {"meant to fail", "made by a command that is not understood",
        "back end is not linked", "no target is for", "no pass changed"})
    EXPECT_NE(Said.Out.find(Reason), std::string::npos) << Reason.str();
}

TEST_F(Lit, RunsNoLineAndWritesNoFile) {
  std::string Victim = Folder / "victim";
  std::string Path = test(
      cat("touch ", Victim, " && opt %s -passes=loop-simplify,simplifycfg -o ",
          Victim, " -pass-remarks-output=", Victim, " > ", Victim,
          "\nopt %s -passes=gvn -print-on-crash-path=", Victim,
          " -exec-on-ir-change=touch\nopt %s -passes=dot-cfg "
          "-cfg-dot-filename-prefix=",
          Victim, "\nopt %s -passes=gvn -load-pass-plugin=", MISCOUNT_PLUGIN));
  Answer Said = miscountSays({"lit", Path, "--json"});
  EXPECT_EQ(commands(Said, "all"), 4);
  EXPECT_EQ(commands(Said, "judged"), 1);
  EXPECT_EQ(listFolder(Folder.path()).size(), 1u);
}

TEST_F(Lit, NothingJudgedIsNoPass) {
  expectEnding(miscountSays({"lit", test("opt %s -passes=dce")}), 2,
               "no command was judged");
  expectEnding(miscountSays({"lit", file("plain.ll", TwoExits)}), 2,
               "it has no RUN line");
  expectEnding(miscountSays({"lit", Folder / "absent"}), 2, "there is no file");
}

TEST_F(Lit, LoadersAndKernelsGoToTheirTargets) {
  file("t/Inputs/a.prof", Counts);
  file("t/a.ll",
       "; RUN: llvm-profdata merge --sample %S/Inputs/a.prof -o %t\n"
       "; RUN: opt %s -passes=sample-profile -sample-profile-file=%t\n" +
           Module);
  file("t/k.ll", R"(; RUN: llc -mtriple=amdgcn -mcpu=gfx900 < %s | FileCheck %s
define i32 @f(ptr addrspace(1) %p) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 9
  %a = load i32, ptr addrspace(1) %p
  %b = load i32, ptr addrspace(1) %q
  %sum = add i32 %a, %b
  ret i32 %sum
})");
  Answer Said = miscountSays({"lit", Folder / "t"});
  EXPECT_EQ(Said.Status, 0) << Said.Errors;
  for (StringRef Text : {"2 of 2 commands", "loaded counts", "schedules"})
    EXPECT_NE(Said.Out.find(Text), std::string::npos) << Said.Out;
}

TEST_F(Lit, APluginIsNewBesideItsBaseline) {
  Answer Said = miscountSays(
      {"lit", test("opt %s -passes='function(spoil)'"), "--trust", "--json",
       cat("--llvm-flag=-load-pass-plugin=", MISCOUNT_PLUGIN), "--fail-on",
       "new"});
  EXPECT_EQ(Said.Status, 1) << Said.Out << Said.Errors;
}

TEST_F(Lit, OtherReleasesAreChecked) {
  REQUIRE_RELEASE(19);
  REQUIRE_RELEASE(16);
  std::string Path = test("opt %s -passes=loop-simplify,simplifycfg -S");
  EXPECT_EQ(miscountSays({"lit", Path}, "19").Status, 0);
  // Until 19, InstCombine turned a branch round behind the analysis's back.
  Answer Said = miscountSays(
      {"lit", "--json", file("turn.ll", R"(; RUN: opt %s -passes=instcombine
define i32 @f(i8 %x) {
  %c = icmp ne i8 %x, 5
  br i1 %c, label %a, label %b
a:
  ret i32 1
b:
  ret i32 2
})")},
      "16");
  EXPECT_EQ(
      Said.signatures(),
      std::vector<std::string>{"cached-analyses/probabilities/instcombine"})
      << Said.Out;
}

TEST_F(Lit, TestsAreSeedsAndAreReadInPlace) {
  test("opt %s -passes=loop-rotate", "seeds/a/t.ll");
  test("opt %s -passes=simplifycfg", "seeds/b/t.ll");
  Answer Said = miscountSays({"fuzz", "--seeds", Folder / "seeds", "--cases",
                              "150", "--seed", "1", "--reduce-time", "0.01",
                              "--out", Folder / "run"});
  EXPECT_EQ(Said.Status, 0) << Said.Out << Said.Errors;
  EXPECT_NE(Said.Out.find("rotate-second-exit"), std::string::npos) << Said.Out;
  EXPECT_EQ(listFolder(Folder / "run/seeds").size(), 1u);
}

} // namespace
