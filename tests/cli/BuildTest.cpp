// check on what a build has: compile commands, source files and folders.

#include "BuildConfig.h"
#include "support/Process.h"
#include "tests/cli/Program.h"
#include "llvm/Support/FileSystem.h"

using namespace miscount;
using namespace miscount::test;

namespace {

bool has(StringRef Text, StringRef Part) { return Text.contains(Part); }

const std::string Clang = MISCOUNT_LLVM_TOOLS "/clang";

constexpr StringRef Source = R"(void g(int);
int hot(int c) {
  g(0);
  if (c)
    g(1);
  else
    c = 7, g(2), g(3);
  return c;
}
int warm(int c) {
  g(0);
  if (c)
    g(4);
  else
    c = 9, g(5), g(6);
  return c;
}
)";
/// Its counts are noisy, and a tenth of them are in a library.
constexpr StringRef Noisy = "hot:800:199\n 1: 210\n 3: 350\n 5: 40\n 6: 200\n"
                            "warm:100:29\n 1: 30\n 3: 35\n 5: 5\n 6: 30\n"
                            "library:100:1\n 1: 100\n";

class Build : public ProgramTest {
protected:
  void SetUp() override {
    file("my src/größe.c", Source);
    file("a.prof", Noisy);
  }

  void add(StringRef File, std::vector<std::string> Flags = {},
           const std::string &Compiler = Clang) {
    Flags.insert(Flags.begin(),
                 {Compiler, "-O2", "-c", File.str(), "-o", "a.o"});
    Commands.push_back(json::Object{{"directory", Folder.path()},
                                    {"file", File.str()},
                                    {"arguments", Flags}});
  }
  Answer checkBuild(std::vector<std::string> More = {}) const {
    file("compile_commands.json", prettyJson(json::Array(Commands)));
    More.insert(More.begin(), {"check", "-p", Folder.path()});
    return miscountSays(More);
  }

  std::string File = "my src/größe.c", Use = "-fprofile-sample-use=a.prof";
  json::Array Commands;
};

TEST_F(Build, SaysHowMuchOfTheProfileWasCheckedAndWritesNothing) {
  add(File, {Use, "-MD", "-MF", "a.d", "-save-temps", "-ftime-trace"});
  Answer Said = checkBuild();
  EXPECT_EQ(Said.Status, 0) << Said.Errors;
  EXPECT_TRUE(has(
      Said.Out, "1000 samples: 90.0% matched, 90.0% annotated, 90.0% checked"))
      << Said.Out;
  EXPECT_TRUE(has(Said.Out, "10.0%  such as library: none of the files"))
      << Said.Out;
  EXPECT_TRUE(has(Said.Out, "2  true-counts: its samples fit no single run"))
      << Said.Out;
  EXPECT_EQ(listFolder(Folder.path()).size(), 3u);
}

TEST_F(Build, KeepsTheFileOfMJ) {
  std::string Kept = file("a.json", "kept");
  file("flags.rsp", "-MJ a.json -save-temps\n");
  file("flags.cfg", "-MJ a.json\n");
  add(File, {Use, "-MJ", "a.json"});
  add(File, {Use, "-DA", "-MJa.json", "-Werror"});
  add(File, {Use, "-MJ", "other.json", "-MJ", Kept});
  add(File, {Use, "@flags.rsp"});
  add(File, {Use, "--config=./flags.cfg"});
  Answer Said = checkBuild();
  EXPECT_EQ(Said.Status, 0) << Said.Out << Said.Errors;
  EXPECT_EQ(miscountSays({"check", Folder / File, "--profile",
                          Folder / "a.prof", "--", "-O2", "-MJ", Kept})
                .Status,
            0);
  EXPECT_EQ(must(readFile(Kept)), "kept");
  EXPECT_EQ(listFolder(Folder.path()).size(), 6u);
}

TEST_F(Build, WritesNoModulesOrReportsInTheProject) {
  file("with modules.c", cat("#include <stddef.h>\n", Source));
  add("with modules.c", {Use, "-fmodules", "-fmodules-cache-path=cache"});
  add(File, {Use, "-ftime-report", "-mllvm", "-info-output-file", "-mllvm",
             Folder / "times.txt", "-mllvm", "-time-passes"});
  Answer Said = checkBuild();
  EXPECT_TRUE(has(Said.Out, "2 checked")) << Said.Out << Said.Errors;
  EXPECT_EQ(listFolder(Folder.path()).size(), 4u);
}

TEST_F(Build, TakesCommandsThatWouldSplitTheirJob) {
  file("part.cppm",
       cat("export module part;\nextern \"C\" {\n", Source, "}\n"));
  add("part.cppm", {Use, "-std=c++20"});
  add(File, {Use, "-DA", "-fembed-bitcode"});
  add(File, {Use, "-DB", "-no-integrated-cpp"});
  Answer Said = checkBuild();
  EXPECT_TRUE(has(Said.Out, "3 checked")) << Said.Out << Said.Errors;
}

TEST_F(Build, ReadsACommandAsTheShellDoes) {
  file("include/found.h",
       "_Static_assert(sizeof(NL) == 3 && NL[1] == 10, \"\");\n");
  file("b.c", cat("#include <found.h>\n", Source));
  for (StringRef Launcher :
       {"env CPATH=include ccache ", "cmake -E env CPATH=include "})
    Commands.push_back(json::Object{
        {"directory", Folder.path()},
        {"file", "b.c"},
        {"command",
         cat(Launcher, Clang, " -O2 -c b.c ", Use, " -DN=", Commands.size(),
             Commands.empty() ? R"( '-DNL="a\n"')" : R"( "-DNL=\"a\n\"")")}});
  Answer Said = checkBuild();
  EXPECT_TRUE(has(Said.Out, "2 checked")) << Said.Out << Said.Errors;
}

TEST_F(Build, ChecksEachJobOnceAndPassesOverAssembly) {
  add(File, {Use});
  // This is how Bazel's extractor lists a header.
  json::Object ForHeader = *Commands[0].getAsObject();
  ForHeader["file"] = "a.h";
  Commands.insert(Commands.begin(), std::move(ForHeader));
  add(file("start.s", "nop\n"), {}, "as");
  add(file("entry.S", "nop\n"), {}, "cc");
  Answer Said = checkBuild();
  EXPECT_EQ(Said.Status, 0) << Said.Errors;
  EXPECT_TRUE(has(Said.Out, "1 file: 1 checked")) << Said.Out;
}

TEST_F(Build, SaysWhyAUniqueNameMayBeMissing) {
  file("a.prof", cat(Noisy, "local.__uniq.12:100:1\n 1: 100\n"));
  add(File, {Use});
  Answer Said = checkBuild();
  EXPECT_TRUE(has(Said.Out, "suffix changes with the source's path"))
      << Said.Out;
}

TEST_F(Build, TheProfileMayComeFromTheCommandLine) {
  Commands.push_back(
      json::Object{{"directory", Folder.path()},
                   {"file", File},
                   {"command", cat("ccache ", Clang, " -O2 -c '", File, "'")}});
  Answer Without = checkBuild();
  EXPECT_EQ(Without.Status, 2);
  EXPECT_TRUE(has(Without.Errors, "no --profile")) << Without.Errors;
  EXPECT_EQ(checkBuild({"--profile", Folder / "a.prof"}).Status, 0);
}

TEST_F(Build, AnUnoptimisedBuildIsNoPass) {
  add(File, {Use, "-O0"});
  Answer Said = checkBuild();
  EXPECT_EQ(Said.Status, 2);
  EXPECT_TRUE(has(Said.Errors, "at -O0")) << Said.Errors;
}

TEST_F(Build, AFileThatFailsDoesNotStopTheRest) {
  add(file("broken.c", "int f( {\n"), {Use});
  add(File, {Use}, "/bin/true");
  add(File, {Use});
  Answer Said = checkBuild();
  EXPECT_EQ(Said.Status, 2);
  for (StringRef Text : {"1 checked", "2 failed", "broken.c:1:", "is not clang",
                         "90.0% checked"})
    EXPECT_TRUE(has(Said.Out, Text)) << Said.Out;
  EXPECT_EQ(
      checkBuild({Folder / "broken.c", "--json"}).json().getInteger("files"),
      1);
  EXPECT_TRUE(
      has(checkBuild({Folder / "a.prof"}).Errors, "has no command for"));
}

TEST_F(Build, ALimitationFailsNoRun) {
  file("known/accepted/bug.json",
       R"({"format": 1, "title": "It wraps", "limitation": "It is meant to.",
           "signatures": ["true-counts/call-count-wraps"]})");
  file("a.prof",
       "hot:9:1\n 1: 9000000000\n 3: 9000000000\n 5: 0\n 6: 9000000000\n");
  add(File, {Use});
  Answer Said = checkBuild({"--known", Folder / "known", "--oracle",
                            "true-counts", "--out", Folder / "out"});
  EXPECT_EQ(Said.Status, 0) << Said.Out << Said.Errors;
  EXPECT_TRUE(has(Said.Out, "Limitations: accepted")) << Said.Out;
  EXPECT_TRUE(has(Said.Out, "new bugs 0, known bugs 0")) << Said.Out;
  EXPECT_EQ(miscountSays({"report", Folder / "out"}).Status, 0);
  EXPECT_TRUE(
      has(must(readFile(Folder / "out/report.html")), "known limitation"));
}

TEST_F(Build, KnownBugsAreRankedAndMayPass) {
  file("a.prof",
       "hot:9:1\n 1: 9000000000\n 3: 9000000000\n 5: 0\n 6: 9000000000\n"
       "warm:9:1\n 1: 5000000000\n 3: 5000000000\n 5: 0\n 6: 5000000000\n");
  add(File, {Use});
  Answer Said = checkBuild({"--json"});
  EXPECT_EQ(Said.Status, 1) << Said.Errors;
  json::Object Found = firstFinding(Said);
  EXPECT_EQ(Found.getString("known"), "call-count-wraps") << Said.Out;
  EXPECT_TRUE(has(Found.getString("cure").value_or(""), "--patch"));
  ASSERT_TRUE(Found.getArray("functions"));
  std::vector<std::pair<std::string, int64_t>> Places;
  for (const json::Value &F : *Found.getArray("functions"))
    Places.emplace_back(F.getAsObject()->getString("name").value_or(""),
                        F.getAsObject()->getInteger("line").value_or(0));
  EXPECT_EQ(Places, (decltype(Places){{"hot", 2}, {"warm", 10}}));

  EXPECT_EQ(checkBuild({"--fail-on", "new", "--out", Folder / "out"}).Status,
            0);
  EXPECT_EQ(checkBuild({"--fail-on", "new", "--known", Folder / "out"}).Status,
            0);
  EXPECT_EQ(miscountSays({"report", Folder / "out"}).Status, 0);
  EXPECT_TRUE(has(must(readFile(Folder / "out/report.html")), "größe.c:10"));
  EXPECT_TRUE(has(must(readFile(Folder / "out/junit.xml")), "failures=\"0\""));
  EXPECT_EQ(
      miscountSays({"check", Folder / "out/findings/call-count-wraps"}).Status,
      1);
}

TEST_F(Build, APluginThatSwapsWeightsIsNamedUntilTheTeamKnowsIt) {
  // A module of this size needs our recorder in opt.
  std::string Padded = Source.str();
  for (unsigned Number = 0; Number < 80; ++Number)
    Padded += cat("void cold", Number, "(int c) { while (c--) g(c); }\n");
  add(file("large.c", Padded), {Use, "-fpass-plugin=" MISCOUNT_PLUGIN});
  Answer Said = checkBuild({"--fail-on", "new", "--out", Folder / "out"});
  EXPECT_EQ(Said.Status, 1) << Said.Errors;
  EXPECT_TRUE(has(Said.Out, "new bug weights-determined/untouched/swap-weights/"
                            "kept-branch: 2 functions"))
      << Said.Out;
  EXPECT_FALSE(has(Said.Errors, "warning")) << Said.Errors;
  EXPECT_EQ(miscountSays({"report", Folder / "out"}).Status, 1);
  EXPECT_EQ(checkBuild({"--fail-on", "new", "--known", Folder / "out/findings"})
                .Status,
            0);
}

TEST_F(Build, TheOptionsOfTheCommandReachTheLoader) {
  add(File, {Use, "-flto=thin", "-mllvm", "-sample-profile-use-profi"});
  Answer Said = checkBuild();
  EXPECT_EQ(Said.Status, 0) << Said.Errors;
  // Only profi has a rule that is checked once for each function.
  EXPECT_TRUE(has(Said.Out, "45.0% decided: 2 hold, 2 undecided")) << Said.Out;
}

TEST_F(Build, TheLLVMIsThatOfTheClang) {
  REQUIRE_RELEASE(19);
  Answer Said =
      miscountSays({"check", Folder / File, "--", "/usr/lib/llvm-19/bin/clang",
                    "-O2", "-fprofile-sample-use=" + Folder / "a.prof"});
  EXPECT_EQ(Said.Status, 0) << Said.Errors;
  EXPECT_TRUE(has(Said.Out, "LLVM 19.")) << Said.Out;
}

TEST_F(Build, EachProcessorOfAHIPFileIsChecked) {
  Answer Said =
      miscountSays({"check", sourcePath("bench/programs/tiled-product.hip"),
                    "--", "-O3", "-nogpulib", "-nogpuinc",
                    "--offload-arch=gfx90a", "--offload-arch=gfx942"});
  EXPECT_EQ(Said.Status, 0) << Said.Errors << Said.Out;
  EXPECT_TRUE(has(Said.Out, ": 2 checked")) << Said.Out;
  EXPECT_FALSE(has(Said.Out, "schedule-order       not applicable"))
      << Said.Out;
}

TEST_F(Build, SourceWithoutFlagsGetsAHint) {
  Answer Said = miscountSays({"check", Folder / File});
  EXPECT_EQ(Said.Status, 2);
  EXPECT_TRUE(has(Said.Errors, "give its flags after '--'")) << Said.Errors;
  EXPECT_TRUE(has(miscountSays({"check", "-p", Folder.path()}).Errors,
                  "CMAKE_EXPORT_COMPILE_COMMANDS"));
}

TEST_F(Build, ObjectFilesFoldersAndStandardInputHoldModules) {
  llvm::sys::fs::create_directory(Folder / "objects");
  for (auto [Name, Flag] : {std::pair("fat.o", "-ffat-lto-objects"),
                            {"thin.o", "-g"},
                            {"plain.o", "-fno-lto"}})
    ASSERT_EQ(runProgram(Clang,
                         {"-O2", "-c", "-flto=thin", Flag, Use, File, "-o",
                          cat("objects/", Name)},
                         Folder.path(), 60)
                  .Status,
              0);
  Answer Said = miscountSays(
      {"check", Folder / "objects", "--profile", Folder / "a.prof"});
  EXPECT_TRUE(has(Said.Out, "2 files: ")) << Said.Out << Said.Errors;
  EXPECT_TRUE(has(Said.Out, " 0 failed")) << Said.Out;

  file("pair/a.ll", Module);
  file("pair/a.prof", Counts);
  EXPECT_TRUE(
      has(miscountSays({"check", Folder / "pair"}).Out, "100.0% checked"));
  ChildResult Piped = runProgram(
      "/bin/sh",
      {"-c", "\"$0\" check - --profile a.prof --target ir-loader < a.ll",
       besideProgram("miscount")},
      Folder / "pair", 60);
  EXPECT_EQ(Piped.Status, 0) << Piped.Log;
}

TEST_F(Build, PlainFilesTakeFailOnAndGiveAReport) {
  std::string Input = sourcePath("corpus/regressions/large-counts");
  Answer Said = miscountSays({"check", Input + ".ll", "--profile",
                              Input + ".prof", "--target", "ir-loader",
                              "--fail-on", "new", "--out", Folder / "out"});
  EXPECT_EQ(Said.Status, 0) << Said.Errors;
  EXPECT_EQ(miscountSays({"report", Folder / "out"}).Status, 0);
  EXPECT_TRUE(has(must(readFile(Folder / "out/report.html")),
                  "known bug call-count-wraps"));
}

} // namespace
