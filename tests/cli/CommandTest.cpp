// The miscount command, as users run it.
#include "BuildConfig.h"
#include "cli/Commands.h"
#include "fuzzers/generators/Generator.h"
#include "support/Process.h"
#include "tests/Support.h"
#include "llvm/Support/FileSystem.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;

class Command : public testing::Test {
protected:
  std::string file(StringRef Name, StringRef Contents) {
    must(writeFile(Folder / Name, Contents));
    return Folder / Name;
  }

  void expectRefusal(const Strings &Arguments, StringRef Cause) {
    Answer Result = miscountSays(Arguments);
    EXPECT_EQ(Result.Status, 2) << Result.Errors;
    EXPECT_TRUE(StringRef(Result.Errors).contains(Cause)) << Result.Errors;
    EXPECT_EQ(StringRef(Result.Errors).count('\n'), 1u) << Result.Errors;
  }

  static std::string firstPath(const Answer &Result, StringRef Oracle) {
    json::Object Fields = Result.json();
    for (const json::Value &Found : *Fields.getArray("findings"))
      if (Found.getAsObject()->getString("oracle") == Oracle)
        return Found.getAsObject()->getString("path")->str();
    return "";
  }

  ScratchFolder Folder;
  std::string IR = sourcePath("corpus/regressions/large-counts.ll");
  std::string Counts = sourcePath("corpus/regressions/large-counts.prof");
};

TEST_F(Command, BadInputGetsOneMessage) {
  expectRefusal({}, "name a command");
  expectRefusal({"frobnicate"}, "frobnicate");
  expectRefusal({"check", Folder / "none.ll"}, "No such file");
  expectRefusal({"check", file("empty.ll", "\r\n")}, "is empty");
  expectRefusal({"check", file("bad.ll", "\ndefine @")}, "bad.ll:2:");
  expectRefusal({"check", file("bad.bc", "BC\xC0\xDE junk")}, "bad.bc");
  expectRefusal({"check", file("wide.ll", StringRef("\xFF\xFE;\0", 4))},
                "UTF-16");
  expectRefusal({"check", file("notes.txt", "hello")}, "is not a .ll");
  expectRefusal(
      {"check", file("invalid.ll",
                     "define void @f() {\n %a = add i8 %a, 1\n ret void\n}")},
      "invalid");
  expectRefusal({"check", IR, "--profile", file("bad.prof", "f:1:1\n 1 2\n")},
                "bad.prof:2:");
  expectRefusal({"check", IR, "--profile", file("empty.prof", "")}, "is empty");
  expectRefusal({"check", IR, "--oracle", "nope"}, "unknown oracle 'nope'");
  expectRefusal({"check", IR, "--target", "nope"}, "unknown target 'nope'");
  expectRefusal({"check", IR, "--passes", "nope"}, "nope");
  expectRefusal({"check", IR, "--llvm-flag=-nope"}, "no option '-nope'");
  expectRefusal({"check", IR, "--llvm", "99"}, "LLVM 99 is not installed");
  expectRefusal({"check", IR, "--llvm", Folder.path()}, "no LLVM at");
  expectRefusal({"check", file("future", "\x89MSC\x63\x01")}, "newer miscount");
  expectRefusal({"fuzz", "nope"}, "unknown target 'nope'");
  expectRefusal({"fuzz", "--time", "soon"}, "not a time");
  expectRefusal({"fuzz", "probes", "--oracle", "merge-once"},
                "no chosen target");
  expectRefusal({"fuzz", "--out", IR}, "cannot create");
}

TEST_F(Command, AnErrorIsOneObjectToo) {
  json::Object Fields =
      miscountSays({"check", Folder / "none.ll", "--json"}).json();
  EXPECT_TRUE(Fields.getArray("findings")->empty());
  EXPECT_TRUE(Fields.getString("error")->contains("none.ll"));
}

TEST_F(Command, FilesAsUsersSaveThemGiveTheSameResult) {
  auto Untidy = [](StringRef Path) {
    std::string Text = must(readFile(Path));
    return "\xEF\xBB\xBF\r\n" +
           llvm::join(llvm::split(Text, '\n'), " \r\n\r\n");
  };
  Strings Clean =
      miscountSays({"check", IR, "--profile", Counts, "--json"}).signatures();
  ASSERT_FALSE(Clean.empty());
  EXPECT_EQ(
      miscountSays({"check", file("my 文件 $(x).ll", Untidy(IR)), "--profile",
                    file("it's 100%.prof", Untidy(Counts)), "--json"})
          .signatures(),
      Clean);
}

TEST_F(Command, BitcodeAndBinaryProfilesAreRead) {
  std::string Tools = MISCOUNT_LLVM_TOOLS;
  ASSERT_EQ(
      runProgram(Tools + "/llvm-as", {IR, "-o", "a.bc"}, Folder.path(), 10)
          .Status,
      0);
  for (const Strings &Format : {Strings{"--binary"},
                                {"--extbinary", "--compress-all-sections"},
                                {"--extbinary", "--use-md5"}}) {
    Strings Arguments = {"merge", "--sample", Counts, "-o", "a.prof"};
    llvm::append_range(Arguments, Format);
    ASSERT_EQ(runProgram(Tools + "/llvm-profdata", Arguments, Folder.path(), 10)
                  .Status,
              0);
    EXPECT_TRUE(
        llvm::is_contained(miscountSays({"check", Folder / "a.bc", "--profile",
                                         Folder / "a.prof", "--json"})
                               .signatures(),
                           "true-counts/call-count-wraps"))
        << Format.back();
  }
}

TEST_F(Command, ASavedFindingHoldsItsCommandAndChecksAgain) {
  Answer Result = miscountSays(
      {"check", IR, "--profile", Counts, "--json", "--out", Folder / "a b"});
  std::string Saved = firstPath(Result, "true-counts");
  EXPECT_EQ(runProgram(Saved + "/witness/run.sh", {}, ".", 10).Status, 0);
  EXPECT_TRUE(StringRef(must(readFile(Saved + "/witness/output.ll")))
                  .contains("i32 705032704"));
  EXPECT_EQ(miscountSays({"check", Saved, "--json"}).signatures(),
            Result.signatures());
}

TEST_F(Command, AFuzzersInputCanBeChecked) {
  Random Rng(2);
  Answer Result = miscountSays(
      {"check", file("crash-1", encode(generate(Target::MIRLoader, Rng)))});
  EXPECT_TRUE(StringRef(Result.Out).contains("crash-1, mir-loader:"))
      << Result.Errors;
  EXPECT_EQ(miscountSays(
                {"check", file("raw", "\x81\x02\x09"), "--target", "ir-loader"})
                .Status,
            0);
}

TEST_F(Command, FuzzFindsMergeTwiceInLLVM11) {
  REQUIRE_RELEASE(11);
  Answer Result =
      miscountSays({"fuzz", "ir-loader", "--llvm", "11", "--oracle",
                    "merge-once", "--no-corpus", "--stop-on-bug", "--seed", "1",
                    "--time", "3m", "--json", "--out", Folder.path()});
  ASSERT_EQ(Result.Status, 1) << Result.Errors;
  std::string Saved = firstPath(Result, "merge-once");
  EXPECT_EQ(
      miscountSays({"check", Saved, "--oracle", "merge-once", "--llvm", "11"})
          .Status,
      1);
  EXPECT_EQ(miscountSays({"check", Saved, "--oracle", "merge-once"}).Status, 0);
}

TEST_F(Command, FuzzFindsStrayCountersInLLVM16) {
  REQUIRE_RELEASE(16);
  Answer Result = miscountSays({"fuzz", "mir-loader", "--llvm", "16",
                                "--oracle", "stray-base-counter", "--no-corpus",
                                "--stop-on-bug", "--seed", "1", "--time", "3m",
                                "--json", "--out", Folder.path()});
  EXPECT_EQ(Result.signatures(),
            Strings{"stray-base-counter/probability-changed"});
}

TEST_F(Command, KnownBugsAreCountedUnlessToldOtherwise) {
  Strings Arguments = {
      "fuzz",   "ir-loader", "--oracle",      "true-counts", "--no-corpus",
      "--seed", "1",         "--cases",       "1500",        "--time",
      "5m",     "--json",    "--stop-on-bug", "--out",       Folder.path()};
  Answer Result = miscountSays(Arguments);
  EXPECT_EQ(Result.Status, 0) << Result.Out;
  EXPECT_GE(*Result.json().getInteger("cases"), 1500);
  EXPECT_TRUE(StringRef(Result.Out).contains("\"call-count-wraps\""));
  EXPECT_FALSE(llvm::sys::fs::exists(Folder / "workers"));
  Arguments.push_back("--no-known");
  EXPECT_EQ(miscountSays(Arguments).Status, 1);
}

TEST_F(Command, EachFuzzerRunsAloneWithoutSeeds) {
  for (Target T : AllTargets) {
    ChildResult Child =
        runProgram(besideProgram(cat("fuzz-", nameOf(T))),
                   {"-seed=1337", "-runs=4"}, Folder.path(), 60);
    EXPECT_EQ(Child.Status, 0) << Child.Log;
    EXPECT_TRUE(StringRef(Child.Log).contains("Done 4 runs")) << Child.Log;
    EXPECT_TRUE(StringRef(Child.Log).contains(" cases; applied: "))
        << Child.Log;
  }
}

TEST_F(Command, OraclesAndDoctorDescribeTheBuild) {
  EXPECT_EQ(
      miscountSays({"oracles", "--json"}).json().getArray("oracles")->size(),
      allOracles().size());
  json::Object Doctor = miscountSays({"doctor", "--json"}).json();
  EXPECT_EQ(Doctor.getString("llvm"), makeIsolatedHarness()->Version);
  EXPECT_EQ(Doctor.getBoolean("coverage"), MISCOUNT_RECOMPILED_FILES > 0);
  for (const char *Name : {"fuzz", "check", "oracles", "doctor"})
    EXPECT_TRUE(
        StringRef(miscountSays({Name, "--help"}).Out).contains("--json"));
}

} // namespace
