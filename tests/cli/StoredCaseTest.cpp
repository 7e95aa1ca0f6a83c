// A finding is data, and a user's files are the user's.
#include "cases/Harmless.h"
#include "cases/kernel/Kernel.h"
#include "cases/link/LinkedProgram.h"
#include "harness/tools/Script.h"
#include "oracles/Rule.h"
#include "tests/cli/Mishaps.h"
#include "llvm/Support/FileSystem.h"

using namespace miscount;
using namespace miscount::test;
namespace fs = llvm::sys::fs;

namespace {

std::string unvetted(StringRef Flag, StringRef Passes = "",
                     StringRef Module = "") {
  Case C{DefaultTarget, {Module.str()}};
  for (StringRef Word : llvm::split(Flag, ' '))
    if (!Word.empty())
      C.Flags.push_back(Word.str());
  C.Passes = Passes.str();
  return firstUnvettedPart(C);
}

TEST(Harmless, WhatLoadsCodeOrTouchesFilesIsNot) {
  for (StringRef Flag :
       {"-load=x.so", "--load-pass-plugin=x.so", "@options", "other.ll", "--",
        "-o=x", "-pass-remarks-output=1", "-sample-profile-file=1",
        "-sample-profile-inline-replay=1",
        "-amdgpu-module-splitting-print-dotcfg", "-misched-print-dags", "-mcpu",
        "-mcpu=a/b", "-run-pass=dot-machine-cfg", "-view-isel-dags",
        "-sample-profile-new-thing=name"})
    EXPECT_NE(unvetted(Flag), "") << Flag.str();
  for (StringRef Passes :
       {"function(dot-cfg)", "verify,view-cfg", "insert-gcov-profiling",
        "sample-profile<../x>", "inline <a>"})
    EXPECT_NE(unvetted("", Passes), "") << Passes.str();
  for (StringRef Assembly : {".incbin \\22x\\22", "\\2EINCLUDE \\22x\\22"})
    EXPECT_NE(unvetted("", "", cat("module asm \"", Assembly, "\"\n")), "")
        << Assembly.str();
  EXPECT_EQ(unvetted("", "", "module asm \"nop\"\n"), "");
}

TEST(Harmless, AllThatWeWriteOurselvesIs) {
  for (ArrayRef<StringRef> Table :
       {programOptions(), linkOptions(), kernelOptions()})
    for (StringRef Flags : Table)
      EXPECT_EQ(unvetted(Flags), "");
  for (auto [Flag, Since] : kernelSchedulers())
    EXPECT_EQ(unvetted(Flag), "");
  for (const Rule *Declared : allRules())
    for (const Pin &Assumed : Declared->Pins)
      EXPECT_EQ(unvetted(cat("-", Assumed.Option, "=1")), "");
  for (const std::string &Bug : listFolder(sourcePath("corpus/bugs")))
    if (fs::exists(Bug + "/case.json"))
      must(loadCase(Bug).takeError());

  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  for (Target T : AllTargets)
    for (unsigned Seed = 1; Seed <= 20; ++Seed) {
      Session S(*LLVM);
      S.Avoids = [](const Job &J) { return !J.Modules.empty(); };
      EXPECT_EQ(firstUnvettedPart(generatedCase(T, Seed, S)), "");
    }
}

class StoredCase : public testing::Test {
protected:
  void setField(StringRef Key, json::Value Value) const {
    json::Value Fields =
        must(json::parse(must(readFile(Finding + "/case.json"))));
    (*Fields.getAsObject())[Key] = std::move(Value);
    must(writeFile(Finding + "/case.json", prettyJson(Fields)));
  }

  ScratchFolder Folder;
  std::string Out = Folder / "run",
              Finding = saveRealFinding(Out + "/findings/saved");
};

TEST_F(StoredCase, WritesNoFileWithoutTrust) {
  std::string Notes = Folder / "notes.txt";
  must(writeFile(Notes, "mine"));
  setField("flags", json::Array{"-pass-remarks-output=" + Notes});
  for (const char *Command : {"check", "reduce", "bisect"})
    expectEnding(miscountSays({Command, Finding, "--llvm", Stock}), 2,
                 "--trust");
  expectEnding(miscountSays({"diff", "--llvm", Stock, "--llvm", Stock,
                             Out + "/findings"}),
               2, "--trust");
  // It still opens, and is still a bug.
  expectEnding(miscountSays({"report", Out, "--json"}), 1,
               "true-counts/call-count-wraps");
  expectEnding(miscountSays({"fuzz", "ir-loader", "--llvm", Stock, "--cases",
                             "1", "--out", Out}),
               2, "--trust");
  EXPECT_EQ(must(readFile(Notes)), "mine");

  EXPECT_EQ(miscountSays({"check", Finding, "--llvm", Stock, "--trust"}).Status,
            1);
  EXPECT_NE(must(readFile(Notes)), "mine");
}

TEST_F(StoredCase, ReadsNothingOutsideItsFolderWithoutTrust) {
  fs::rename(Finding + "/input.prof", Out + "/findings/outside.prof");
  fs::create_link("../outside.prof", Finding + "/link.prof");
  for (const char *Path : {"../outside.prof", "link.prof"}) {
    setField("profile", Path);
    expectEnding(miscountSays({"check", Finding}), 2, "outside its folder");
    EXPECT_EQ(miscountSays({"check", Finding, "--trust"}).Status, 1);
  }
}

TEST_F(StoredCase, FuzzingLeavesTheUsersFilesWhereTheyAre) {
  std::vector<std::string> Paths;
  for (StringRef Name :
       {"workers/notes.txt", "workers/0/notes.txt", "pending/notes.txt",
        "draft.partial", "findings/mine.partial/notes.txt", "lock"})
    must(writeFile(Paths.emplace_back(cat(Out, "/", Name)), "mine"));
  EXPECT_EQ(miscountSays({"fuzz", "profile-io", "--oracle", "round-trip",
                          "--cases", "20", "--out", Out})
                .Status,
            0);
  for (const std::string &Path : Paths)
    EXPECT_EQ(must(readFile(Path)), "mine") << Path;
  EXPECT_EQ(listFolder(Out + "/workers").size(), 2u);
}

TEST_F(StoredCase, ReducingLeavesTheUsersFilesWhereTheyAre) {
  std::string Result = Folder / "reduced";
  std::vector<std::string> Paths;
  for (StringRef Name :
       {"best-so-far/notes.txt", "best-so-far/input.ll", "finding/model"})
    must(writeFile(Paths.emplace_back(cat(Result, "/", Name)), "mine"));
  // Through the tools it takes long enough to save its progress.
  EXPECT_EQ(miscountSays({"reduce", Finding, "--llvm", Stock, "--no-bisect",
                          "--out", Result})
                .Status,
            1);
  for (const std::string &Path : Paths)
    EXPECT_EQ(must(readFile(Path)), "mine") << Path;
  EXPECT_FALSE(fs::exists(Result + "/best-so-far-2"));
}

TEST_F(StoredCase, AnInterruptLeavesNoTemporaryFolder) {
  std::string Temporary = Folder / "tmp", Started = Folder / "started";
  fs::create_directory(Temporary);
  WrappedLLVM LLVM("opt", cat("grep -q trivial input.ll || { touch ",
                              shellQuote(Started), "; sleep 100; }"));
  for (StringRef Command : {"check", "bisect", "reduce"}) {
    fs::remove(Started);
    // With job control the shell leaves SIGINT to the program.
    Answer Reply = shellSays(
        cat("set -m; TMPDIR=", shellQuote(Temporary), " $miscount ", Command,
            " ", shellQuote(Finding), " --llvm ", shellQuote(LLVM.path()),
            " & until [ -e ", shellQuote(Started),
            " ]; do sleep 0.1; done; kill -INT $!; wait $!"));
    EXPECT_NE(Reply.Status, 0) << Command.str();
    EXPECT_TRUE(listFolder(Temporary).empty()) << Command.str();
  }
}

} // namespace
