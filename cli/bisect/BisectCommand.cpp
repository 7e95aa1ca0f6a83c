#include "cli/FindingFolder.h"
#include "cli/bisect/Releases.h"
#include "cli/inputs/Inputs.h"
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
  History Timeline(Trials);
  Text += cat(Signature, ": ", Timeline.text(), "\n");
  json::Array Releases;
  for (const Trial &Release : Trials) {
    std::string Version =
        Release.Version.empty() ? Release.Name : Release.Version;
    Version.resize(std::max<size_t>(Version.size() + 1, 9), ' ');
    Text += cat("  ", Version, StringRef(Release.describe()).split('\n').first,
                "\n");
    Releases.push_back(json::Object{{"llvm", jsonText(Release.Name)},
                                    {"version", jsonText(Release.Version)},
                                    {"status", States[Release.State]},
                                    {"detail", jsonText(Release.describe())}});
  }
  bool IsNotice = llvm::any_of(Trials, [&](const Trial &Release) {
    return Release.Bugs.empty() &&
           llvm::is_contained(Release.Notices, Signature);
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
  // Any other name is a build that may have failed, and is then skipped.
  for (StringRef Name : O.LLVMs)
    if (unsigned Major = 0; !Name.getAsInteger(10, Major) &&
                            !llvm::is_contained(installedReleases(), Major))
      return openHarness(Name).takeError();
  if (llvm::any_of(O.LLVMs, meansFixed))
    if (Error Problem = openFixed().takeError())
      return Problem;
  bool IsName = bugNamedBy(O.Operands[0], O).has_value();
  if (IsName && !(O.Signature.empty() && O.Oracles.empty()))
    return failure("a known bug's name takes neither --signature nor --oracle");
  if (!O.Signature.empty())
    if (Error Problem = checkSignature(O.Signature))
      return Problem;
  // No build would run a case that is damaged, or that needs --trust.
  if (llvm::sys::fs::exists(O.Operands[0] + "/case.json"))
    if (Error Problem =
            (O.Trust ? loadTrustedCase : loadCase)(O.Operands[0]).takeError())
      return Problem;
  for (const std::string &Path :
       {IsName ? "" : O.Operands[0], O.Profile, O.Remapping})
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
  if (std::optional<KnownBug> Bug = bugNamedBy(Path, O))
    Wanted = Bug->mainSignature();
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
  for (const std::string &Signature :
       Wanted.empty() ? bugsOf(Trials) : std::vector{Wanted}) {
    std::vector<Trial> Own =
        Wanted.empty() ? tryOnReleases(Path, O, O.LLVMs, Signature) : Trials;
    // A failure that was seen once stands, even if it does not come again.
    for (auto [Again, First] : llvm::zip(Own, Trials))
      if (llvm::is_contained(First.Bugs, Signature))
        Again = First;
    json::Object Fields = describe(Signature, Own, Response.Text);
    Fields["path"] = jsonText(Path);
    if (History(Own).Failing.empty()) {
      Response.Json = std::move(Fields);
      continue;
    }
    if (Fields["kind"] == "bug")
      Response.Status = FoundBug;
    Findings.push_back(std::move(Fields));
  }
  if (Response.Text.empty())
    for (const Trial &Release : Trials)
      Response.Text +=
          cat("LLVM ", Release.Name, ": ",
              Release.State == Replay::Passes ? "no bug" : Release.describe(),
              "\n");
  Response.Json["findings"] = std::move(Findings);
  if (llvm::all_of(Trials, [](const Trial &Release) {
        return Release.State == Replay::CannotTell;
      }))
    Response.Status = CannotTest;
  return Response;
}

} // namespace miscount
