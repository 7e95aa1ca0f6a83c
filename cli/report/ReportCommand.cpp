#include "BuildConfig.h"
#include "cases/Harmless.h"
#include "cli/build/Summary.h"
#include "cli/inputs/Inputs.h"
#include "cli/report/Report.h"
#include "reducers/ReduceFinding.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace miscount {

/// The cases are small, and a hang would cost this on every release.
constexpr unsigned RunSeconds = 2;

/// Runs the finding again, for its picture, its label and a test that can be
/// run.
static Error replay(const StoredFinding &Stored, StringRef Release,
                    const Options &ForFinding, FindingDetails &Details) {
  Expected<std::unique_ptr<Harness>> LLVM = openHarness(Release);
  if (!LLVM)
    return LLVM.takeError();
  (*LLVM)->TimeLimitSeconds = RunSeconds;
  Expected<std::vector<Input>> Inputs =
      loadInputs(Stored.Path, ForFinding, **LLVM);
  if (!Inputs)
    return Inputs.takeError();
  const Case &C = Inputs->front().Cases[0];
  Session S(**LLVM);
  Expected<Evaluation> Eval = evaluateFor(Stored.Found.signature(), C, S, {});
  if (!Eval)
    return Eval.takeError();
  const Finding *Again = Eval->find(Stored.Found.signature());
  if (!Again && Stored.predates(**LLVM) &&
      Replayer{**LLVM}.replay(C, Stored.Found.signature()).State ==
          Replay::Passes)
    Details.Facts.GoneIn = (*LLVM)->Version;
  if (!Again)
    return failure("it does not show on " + (*LLVM)->description());
  drawFinding(*Again, C, S, Details);
  Details.Facts.addTest(*Again, **LLVM);
  if (!Stored.KnownAs.empty())
    return Error::success();
  Expected<std::vector<KnownBug>> KnownBugs = knownBugsOf(**LLVM);
  if (!KnownBugs)
    return KnownBugs.takeError();
  if (const KnownBug *Bug = matchKnownBug(*KnownBugs, *Again))
    Details.Facts.Stored.KnownAs = Bug->Name;
  return Error::success();
}

static FindingDetails detailsOf(const StoredFinding &Stored, const Options &O) {
  FindingDetails Details{{Stored, originOf(Stored.Path)}};
  for (StringRef Name : {"reproducer.ll", "reproducer.mir"})
    // A stored test is never run, and is shown only if the replay fails.
    if (auto Text = leadsOutside(Stored.Path, Name)
                        ? std::nullopt
                        : llvm::expectedToOptional(
                              readFile(Stored.Path + "/" + Name))) {
      Details.Facts.Test.FileName = Name;
      Details.Facts.Test.Text = *Text;
    }
  Options ForFinding;
  ForFinding.Cores = O.Cores;
  ForFinding.TimeLimitSeconds = RunSeconds;
  ForFinding.Trust = O.Trust;
  Error Problem = replay(Stored, Stored.release(), ForFinding, Details);
  // Its own release still gives the picture and the test.
  if (unsigned Major = leadingNumber(Stored.Version);
      Problem && Stored.IsLinked && Major != MISCOUNT_RELEASE &&
      llvm::is_contained(installedReleases(), Major)) {
    Error OnItsOwn = replay(Stored, cat(Major), ForFinding, Details);
    if (OnItsOwn)
      llvm::consumeError(std::move(OnItsOwn));
    else
      llvm::consumeError(std::move(Problem));
  }
  Details.Facts.describeKnownBug();
  bool IsUntrusted = isForLackOfTrust(Problem);
  if (Problem)
    Details.Caption =
        "It could not be replayed: " + toString(std::move(Problem));
  if (IsUntrusted)
    llvm::errs() << "miscount: warning: "
                 << StringRef(Details.Caption).split(": ").second << "\n";
  else if (!O.NoBisect)
    Details.Facts.Releases =
        tryOnReleases(Stored.Path, ForFinding, {}, Stored.Found.signature());
  return Details;
}

/// What keeps the report from being green, though it is no bug.
static std::vector<std::string> uncheckedIn(const CampaignRecord &Record,
                                            const StoredFindings &Saved) {
  std::vector<std::string> Gaps = Record.Unchecked;
  for (const std::string &Gap : Saved.Unreadable)
    if (!llvm::is_contained(Gaps, Gap))
      Gaps.push_back(Gap);
  // Records from before there was such a list give this as a reason.
  for (const StoredFinding &Stored : Saved.Readable)
    if (auto Why = Record.Uncounted.find(Stored.Found.signature());
        Why != Record.Uncounted.end() &&
        Why->second == "this LLVM cannot run it" &&
        Stored.Found.Kind == Finding::Bug)
      Gaps.push_back(cat("the last run could not replay '", Stored.Path, "'"));
  if (Gaps.empty() && !Record.LLVM.empty() &&
      llvm::none_of(Record.ByTarget,
                    [](const auto &Entry) { return Entry.second.Done.Cases; }))
    Gaps.push_back("the campaign has checked no case");
  return Gaps;
}

static Expected<Outcome> writeReport(StringRef Html, StringRef JUnit,
                                     json::Array Findings,
                                     ArrayRef<std::string> Unchecked,
                                     ExitStatus Status, const Options &O) {
  const std::string &Folder = O.Operands[0];
  Outcome Response{Status};
  std::string Page = O.Out.empty() ? Folder + "/report.html" : O.Out;
  std::string XML = O.JUnit.empty() ? Folder + "/junit.xml" : O.JUnit;
  if (Error Problem = writeFile(Page, Html))
    return Problem;
  if (Error Problem = writeFile(XML, JUnit))
    return Problem;
  Response.Text = cat(Page, "\n", XML, "\n");
  Response.Json = json::Object{
      {"html", jsonText(Page)},
      {"junit", jsonText(XML)},
      {"unchecked", json::Array(llvm::map_range(Unchecked, jsonText))},
      {"findings", std::move(Findings)}};
  for (const std::string &Gap : Unchecked)
    reportShortfall(failure(Gap), Response);
  return Response;
}

static Expected<Outcome> reportCheck(const Options &O) {
  Expected<CheckSummary> Summary = CheckSummary::load(O.Operands[0]);
  if (!Summary)
    return Summary.takeError();
  return writeReport(htmlPage(*Summary, O.Operands[0]), junitXML(*Summary),
                     *Summary->json().getArray("findings"), Summary->Unchecked,
                     Summary->hasFailed() ? FoundBug : NoBug, O);
}

Expected<Outcome> runReport(const Options &O) {
  if (CheckSummary::isSavedIn(O.Operands[0]) &&
      !fs::exists(O.Operands[0] + "/campaign.json"))
    return reportCheck(O);
  Report Campaign{O.Operands[0]};
  const std::string &Folder = Campaign.Folder;
  if (llvm::none_of(
          ArrayRef<StringRef>{"/campaign.json", "/corpus", "/findings"},
          [&](StringRef Part) { return fs::exists(Folder + Part); }))
    return failure(
        "'" + Folder +
        "' is not a campaign's folder; name the --out of fuzz or check");
  if (Error Problem = CampaignRecord::load(Folder).moveInto(Campaign.Record))
    return Problem;
  Campaign.Unconfirmed = loadUnconfirmed(Folder);
  StoredFindings Saved = loadFindings(Folder);
  Campaign.Unchecked = uncheckedIn(Campaign.Record, Saved);
  for (StoredFinding &Stored : Saved.Readable)
    (Campaign.Record.Uncounted.count(Stored.Found.signature())
         ? Campaign.Uncounted
         : Campaign.Findings)
        .push_back(std::move(Stored));

  ExitStatus Status = NoBug;
  json::Array Listed;
  for (const Cause &Group : groupByCause(Campaign.Findings))
    for (const StoredFinding *Stored : Group) {
      llvm::errs() << "replaying " << Stored->Found.signature() << "\n";
      Campaign.Details[Stored->Path] = detailsOf(*Stored, O);
      json::Object Fields = findingJson(Stored->Found, Stored->Path);
      Fields["cause"] = jsonText(Group[0]->Found.signature());
      Fields["title"] = jsonText(Campaign.Details[Stored->Path].Facts.title());
      if (StringRef GoneIn = Campaign.Details[Stored->Path].Facts.GoneIn;
          !GoneIn.empty())
        Fields["gone_in"] = jsonText(GoneIn);
      Listed.push_back(std::move(Fields));
      if (Stored->Found.Kind == Finding::Bug)
        Status = FoundBug;
    }

  return writeReport(htmlPage(Campaign), junitXML(Campaign), std::move(Listed),
                     Campaign.Unchecked, Status, O);
}

} // namespace miscount
