#include "cli/reduce/Reproducer.h"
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

/// What running the test showed, for the terminal.
static std::string verdictOn(const TestRecord &Test) {
  if (!Test.Result)
    return "warning: the test was not run";
  if (Test.fails())
    return cat("the test fails with the tools in ", Test.ToolFolder,
               ", as it should");
  return cat("warning: the test ",
             Test.Result == LitTest::Passes ? "passes" : "does not run",
             " with the tools in ", Test.ToolFolder,
             Test.HasStockTools
                 ? "; build the target 'tools' to get those of the "
                   "linked LLVM"
                 : "");
}

static Error writeAccount(const Account &Facts, StringRef Folder) {
  if (Error Problem =
          writeFile(Folder + "/" + Facts.Test.FileName, Facts.Test.Text))
    return Problem;
  return writeFile(Folder + "/report.md", markdownOf(Facts.document()));
}

Error writeTestAndReport(const Failure &Reduced, const Harness &LLVM,
                         ArrayRef<Trial> Trials, StringRef Folder) {
  Account Facts{{}, Origin::Fuzzer};
  if (Error Problem = loadFinding(Folder).moveInto(Facts.Stored))
    return Problem;
  Facts.describeKnownBug();
  Facts.addTest(Reduced.Found, LLVM);
  Facts.Releases = Trials;
  return writeAccount(Facts, Folder);
}

static std::vector<Trial> tryReduced(const StoredFinding &Stored,
                                     const Options &O) {
  Options ForFinding;
  ForFinding.Cores = O.Cores;
  // Its options are the user's own, or have been vetted with the input.
  ForFinding.Trust = true;
  ForFinding.ClusterBytes = O.ClusterBytes;
  // The hang is known by now, and the case is tiny.
  ForFinding.TimeLimitSeconds = 2;
  return tryOnReleases(Stored.Path, ForFinding, {}, Stored.Found.signature());
}

Expected<Outcome> writeReproducer(const Failure &Reduced, Origin Source,
                                  Harness &LLVM, const Options &O,
                                  const std::string &Folder,
                                  bool TriesReleases) {
  const Finding &Found = Reduced.Found;
  Account Facts{{Found, Folder + "/finding", LLVM.Version, LLVM.IsLinked},
                Reduced.Source ? Origin::Fuzzer : Source};
  std::unique_ptr<Labeller> Labels;
  if (Error Problem = Labeller::open(LLVM, labelSettings(O)).moveInto(Labels))
    return Problem;
  OracleSettings Settings{{}, Effort::Thorough, O.ClusterBytes};
  Label Given = CaseLabeller(*Labels, Reduced.C, Settings).label(Found);
  Given.Kind = Found.Kind;
  Facts.Stored.KnownAs = Given.isNew() || Given.Title.empty() ? "" : Given.Name;
  json::Object Saved, Fields = findingJson(Found, Facts.Stored.Path);
  Given.addTo(Saved);
  Given.addTo(Fields);
  if (Error Problem = saveFinding(Found, Reduced.C, Reduced.Source, LLVM,
                                  Facts.Stored.Path, std::move(Saved)))
    return Problem;

  Facts.describeKnownBug(O.KnownFolders);
  Facts.addTest(Found, LLVM);
  if (TriesReleases)
    Facts.Releases = tryReduced(Facts.Stored, O);
  if (Error Problem = writeAccount(Facts, Folder))
    return Problem;

  std::string TestPath = cat(Folder, "/", Facts.Test.FileName);
  std::string ReportPath = Folder + "/report.md";
  Size Final = sizeInTest(Found);
  Outcome Response{Found.Kind == Finding::Bug ? FoundBug : NoBug};
  Response.Text =
      cat(findingText(Found), TestPath, ": ", Final.text(), "\n  ",
          verdictOn(Facts.Test), "\n", ReportPath,
          Facts.Releases.empty() ? "" : ": " + History(Facts.Releases).text(),
          "\n");
  Response.Json = json::Object{{"findings", json::Array{std::move(Fields)}},
                               {"llvm", LLVM.Version},
                               {"title", jsonText(Facts.title())},
                               {"reproducer", jsonText(TestPath)},
                               {"report", jsonText(ReportPath)},
                               {"test_fails", Facts.Test.fails()},
                               {"ir_lines", Final.IRLines},
                               {"profile_lines", Final.ProfileLines}};
  return Response;
}

} // namespace miscount
