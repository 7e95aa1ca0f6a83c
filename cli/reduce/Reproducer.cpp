#include "cli/reduce/Reproducer.h"
#include "cli/FindingFolder.h"
#include "cli/bisect/Releases.h"
#include "reducers/LitTest.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace miscount {

Expected<std::string> outputFolder(std::string Given, StringRef Stem) {
  std::error_code Problem =
      fs::create_directories(Given.empty() ? "miscount-out" : Given);
  // Creating is the test, so that two commands at once get a folder each.
  for (unsigned Number = 1; Given.empty(); ++Number)
    if (std::string Next = cat("miscount-out/", Stem, "-", Number);
        (Problem = fs::create_directory(Next, /*IgnoreExisting=*/false)) !=
        std::errc::file_exists)
      Given = Next;
  if (Problem || !fs::is_directory(Given))
    return failure("cannot create the folder '" + Given +
                   "': " + (Problem ? Problem.message() : "it is a file"));
  return Given;
}

std::string fenced(StringRef Text, StringRef Language) {
  std::string Fence = "```";
  while (Text.contains(Fence))
    Fence += "`";
  return cat(Fence, Language, "\n", Text.rtrim('\n'), "\n", Fence, "\n");
}

static std::string versionsAffected(const Harness &LLVM,
                                    ArrayRef<Trial> Trials) {

  std::string Text = cat("Found with LLVM ", LLVM.Version, ".");
  if (Trials.empty())
    return Text + "\n";
  Text += cat(" Among the releases: ", History(Trials).text(),
              ".\n\n| Release | Result |\n|---|---|\n");
  for (const Trial &Release : Trials)
    Text += cat("| ", Release.Version, " | ",
                Release.Problem.empty()
                    ? StringRef(Release.describe()).split('\n').first.str()
                    : "cannot run the test",
                " |\n");
  return Text;
}

static std::string report(const Failure &Reduced, const LitTest &Test,
                          StringRef Versions) {
  const Finding &Found = Reduced.Found;
  std::vector<StringRef> Commands;
  for (const LitTest::Step &Step : Test.Steps)
    if (!llvm::is_contained(Commands, Step.Command))
      Commands.push_back(Step.Command);
  return cat(
      "# ", Found.signature(),
      "\n\nWhat should hold: ", cantFail(findOracle(Found.Oracle))->Invariant,
      Found.Kind == Finding::Notice
          ? " This is a documented heuristic's poor result, not a bug."
          : "",
      "\n\n## Expected and actual\n\n", fenced(Found.Message),
      "\n## Command\n\n",
      fenced(cat("split-file ", Test.fileName(), " case && cd case\n",
                 llvm::join(Commands, "\n")),
             "sh"),
      Test.NeedsAssertions ? "\nThis needs a build with assertions.\n" : "",
      "\n## Versions affected\n\n", Versions, "\n## ", Test.fileName(),
      "\n\nA lit test that states the right behaviour.\n\n",
      fenced(Test.text(), "llvm"));
}

/// Runs the test, and says what that showed.
static std::string verify(const LitTest &Test, const Harness &LLVM,
                          bool &Fails) {
  // The linked LLVM differs from its stock tools in the recompiled files.
  bool LacksTools = isThisBuild(LLVM) && !fs::can_execute(besideProgram("llc"));
  std::string Tools = isThisBuild(LLVM) && !LacksTools
                          ? StringRef(besideProgram("")).drop_back().str()
                          : LLVM.ToolFolder;
  LitTest::Result Result = Test.runWith(Tools);
  if ((Fails = Result == LitTest::Fails))
    return cat("the test fails with the tools in ", Tools, ", as it should");
  return cat("warning: the test ",
             Result == LitTest::Passes ? "passes" : "does not run",
             " with the tools in ", Tools,
             LacksTools ? "; build the target 'tools' to get those of the "
                          "linked LLVM"
                        : "");
}

Error writeTestAndReport(const Failure &Reduced, const Harness &LLVM,
                         ArrayRef<Trial> Trials, StringRef Folder) {
  LitTest Test(Reduced.Found, LLVM.Major);
  if (Error Problem = writeFile(Folder + "/" + Test.fileName(), Test.text()))
    return Problem;
  return writeFile(Folder + "/report.md",
                   report(Reduced, Test, versionsAffected(LLVM, Trials)));
}

Expected<Outcome> writeReproducer(const Failure &Reduced, Harness &LLVM,
                                  const Options &O, const std::string &Folder,
                                  bool TriesReleases) {
  const Finding &Found = Reduced.Found;
  LitTest Test(Found, LLVM.Major);
  std::string TestPath = cat(Folder, "/", Test.fileName());
  std::string FindingPath = Folder + "/finding";
  std::string ReportPath = Folder + "/report.md";

  if (Error Problem =
          saveFinding(Found, Reduced.C, Reduced.Source, LLVM, FindingPath))
    return Problem;

  Options ForFinding;
  ForFinding.Cores = O.Cores;
  // Its options are the user's own, or have been vetted with the input.
  ForFinding.Trust = true;
  ForFinding.ClusterBytes = O.ClusterBytes;
  // The hang is known by now, and the case is tiny.
  ForFinding.TimeLimitSeconds = 2;
  std::vector<Trial> Trials;
  if (TriesReleases)
    Trials = tryOnReleases(FindingPath, ForFinding, {}, Found.signature());
  if (Error Problem = writeTestAndReport(Reduced, LLVM, Trials, Folder))
    return Problem;

  bool Fails = false;
  Size Final = sizeInTest(Found);
  Outcome Response{Found.Kind == Finding::Bug ? FoundBug : NoBug};
  Response.Text = cat(findingText(Found), TestPath, ": ", Final.text(), "\n  ",
                      verify(Test, LLVM, Fails), "\n", ReportPath,
                      Trials.empty() ? "" : ": ",
                      Trials.empty() ? "" : History(Trials).text(), "\n");
  Response.Json =
      json::Object{{"findings", json::Array{findingJson(Found, FindingPath)}},
                   {"llvm", LLVM.Version},
                   {"reproducer", jsonText(TestPath)},
                   {"report", jsonText(ReportPath)},
                   {"test_fails", Fails},
                   {"ir_lines", Final.IRLines},
                   {"profile_lines", Final.ProfileLines}};
  return Response;
}

} // namespace miscount
