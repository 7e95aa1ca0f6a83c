#include "cli/FindingFolder.h"
#include "cli/bisect/Releases.h"
#include "reducers/ReduceFinding.h"
#include "llvm/Support/FileSystem.h"

namespace miscount {

/// What tells `git bisect run` to skip a commit.
constexpr int CannotTest = 125;

/// The bugs that any of \p Trials shows, each once.
static std::vector<std::string> bugsOf(ArrayRef<Trial> Trials) {
  std::vector<std::string> Signatures;
  for (const Trial &Release : Trials)
    for (const std::string &Bug : Release.Bugs)
      if (llvm::none_of(Signatures, [&](StringRef Earlier) {
            return isSameFailure(Earlier, Bug);
          }))
        Signatures.push_back(Bug);
  return Signatures;
}

static json::Array jsonList(ArrayRef<std::string> Names) {
  return json::Array(llvm::map_range(Names, jsonText));
}

static json::Object describe(StringRef Signature, ArrayRef<Trial> Trials,
                             std::string &Text) {
  static constexpr StringRef States[] = {"fails", "passes", "skipped"};
  History Timeline(Trials, Signature);
  Text += cat(Signature, ": ", Timeline.text(), "\n");
  json::Array Releases;
  for (const Trial &Release : Trials) {
    std::string Version =
        Release.Version.empty() ? Release.Name : Release.Version;
    Version.resize(std::max<size_t>(Version.size() + 1, 9), ' ');
    Text += cat("  ", Version,
                StringRef(Release.describe(Signature)).split('\n').first, "\n");
    Releases.push_back(
        json::Object{{"llvm", jsonText(Release.Name)},
                     {"version", jsonText(Release.Version)},
                     {"status", States[Release.stateOf(Signature)]},
                     {"detail", jsonText(Release.describe(Signature))}});
  }
  bool IsNotice = llvm::any_of(Trials, [&](const Trial &Release) {
    return llvm::is_contained(Release.Notices, Signature);
  });
  return json::Object{{"oracle", jsonText(Signature.split('/').first)},
                      {"kind", IsNotice ? "notice" : "bug"},
                      {"signature", jsonText(Signature)},
                      {"fails_on", jsonList(Timeline.Failing)},
                      {"new_in", jsonList(Timeline.NewIn)},
                      {"fixed_in", jsonList(Timeline.FixedIn)},
                      {"releases", std::move(Releases)}};
}

static Error checkUsage(const Options &O) {
  // A folder without tools is a build that failed, and is skipped.
  for (const std::string &Name : O.LLVMs)
    if (!llvm::sys::fs::is_directory(Name))
      if (Error Problem = openHarness(Name).takeError())
        return Problem;
  for (const std::string &Path : {O.Operands[0], O.Profile, O.Remapping})
    if (!Path.empty() && !llvm::sys::fs::exists(Path))
      return failure("'" + Path + "' does not exist");
  if (O.LLVMs.empty() && installedReleases().empty())
    return failure("no release is installed; ci/toolchains installs them");
  return oracleSettings(O).takeError();
}

Expected<Outcome> runBisect(const Options &O) {
  if (Error Problem = checkUsage(O))
    return Problem;
  const std::string &Path = O.Operands[0];
  std::string Wanted = O.Signature;
  if (Wanted.empty())
    if (Error Problem = savedSignature(Path).moveInto(Wanted))
      return Problem;
  if (!Wanted.empty())
    if (Error Problem =
            findOracle(StringRef(Wanted).split('/').first).takeError())
      return Problem;

  std::vector<Trial> Trials = tryOnReleases(Path, O, O.LLVMs, Wanted);
  auto Ran = [](const Trial &Release) { return Release.Problem.empty(); };
  if (O.LLVMs.empty() && llvm::none_of(Trials, Ran))
    return failure("no release can run it; LLVM " + Trials.back().Name +
                   " says: " + Trials.back().Problem);

  Outcome Response;
  json::Array Findings;
  bool AnyCanTell = false;
  for (const std::string &Signature :
       Wanted.empty() ? bugsOf(Trials) : std::vector{Wanted}) {
    json::Object Fields = describe(Signature, Trials, Response.Text);
    Fields["path"] = jsonText(Path);
    History Timeline(Trials, Signature);
    AnyCanTell |= !Timeline.Passing.empty() || !Timeline.Failing.empty();
    if (Timeline.Failing.empty()) {
      Response.Json = std::move(Fields);
      continue;
    }
    if (Fields["kind"] == "bug")
      Response.Status = FoundBug;
    Findings.push_back(std::move(Fields));
  }
  if (Response.Text.empty())
    for (const Trial &Release : Trials) {
      AnyCanTell |= !Release.Applied.empty();
      Response.Text += cat("LLVM ", Release.Name, ": ",
                           !Ran(Release)             ? "cannot run it: "
                           : Release.Applied.empty() ? "no oracle applies"
                                                     : "no bug",
                           Release.Problem, "\n");
    }
  Response.Json["findings"] = std::move(Findings);
  if (!AnyCanTell)
    Response.Status = CannotTest;
  return Response;
}

} // namespace miscount
