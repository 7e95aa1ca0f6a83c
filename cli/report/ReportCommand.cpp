#include "BuildConfig.h"
#include "cases/Harmless.h"
#include "cli/audit/AuditResult.h"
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
  // An experiment has shown that it only looks like a known bug.
  if (!Stored.KnownAs.empty() || !Stored.Given.Note.empty())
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
  Error Problem = replay(Stored, O.LLVMs.empty() ? Stored.release() : O.llvm(),
                         ForFinding, Details);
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
  // This takes nearly all of a report's time, which a notice is not worth.
  if (!IsUntrusted && !O.NoBisect && Stored.Found.Kind == Finding::Bug) {
    llvm::errs() << "bisecting " << Stored.Found.signature() << "\n";
    Details.Facts.Releases =
        tryOnReleases(Stored.Path, ForFinding, {}, Stored.Found.signature());
  }
  return Details;
}

static void listBugsMet(Report &Campaign) {
  std::map<std::string, BugMet> ByName;
  for (const auto &[Name, Cases] : Campaign.Done.Known)
    ByName[Name].Cases = Cases;
  for (const auto &[Name, Cases] : Campaign.Done.Resembling)
    ByName[Name].Resembling = Cases;
  // A bug that is not listed, as one of a user's own, still shows by its name.
  for (const KnownBug &Bug : llvm::expectedToOptional(allKnownBugs({}))
                                 .value_or(std::vector<KnownBug>()))
    if (auto Met = ByName.find(Bug.formName().str()); Met != ByName.end()) {
      Met->second.Title = Bug.Title;
      Met->second.IsLimitation = Bug.IsLimitation;
      if (auto Entry = llvm::expectedToOptional(describeBug(Bug));
          Entry && !Bug.IsLimitation)
        Met->second.Cure = cureOf(*Entry);
    }
  for (auto &[Name, Met] : ByName) {
    Met.Name = Name;
    (Met.IsLimitation ? Campaign.Limitations : Campaign.KnownBugs)
        .push_back(Met);
  }
  for (std::vector<BugMet> *List : {&Campaign.KnownBugs, &Campaign.Limitations})
    llvm::stable_sort(*List, [](const BugMet &A, const BugMet &B) {
      return A.Cases > B.Cases;
    });
}

std::string Report::noticesText() const {
  if (Notices.empty())
    return "";
  return cat(Notices.size(),
             Notices.size() == 1 ? " notice, which is no bug, is"
                                 : " notices, which are no bugs, are",
             " at the end of the page.");
}

static std::string textOf(const Report &Campaign) {
  std::string Text;
  auto AddSaved = [&](StringRef Heading, ArrayRef<Cause> Causes) {
    Text += Causes.empty() ? "" : Heading;
    for (const Cause &Group : Causes) {
      const Account &Facts = Campaign.accountOf(Group);
      const auto &[File, Line] = Facts.Place;
      Text += cat("  ", Line ? cat(File, ":", Line, ": ") : "", Facts.title(),
                  "\n    saved in ", Group[0]->Path, "\n");
    }
  };
  auto AddMet = [&](StringRef Heading, ArrayRef<BugMet> Bugs) {
    Text += Bugs.empty() ? "" : Heading;
    for (const BugMet &Met : Bugs)
      Text += cat("  ", Met.Name, " (", Met.extent(), ")",
                  Met.Title.empty() ? "" : ": ", Met.Title, "\n");
  };
  Text += Campaign.NewBugs.empty() ? "No new bug.\n" : "";
  AddSaved("New bugs:\n", Campaign.NewBugs);
  AddSaved("Known bugs saved:\n", Campaign.SavedKnownBugs);
  AddMet("Known bugs met:\n", Campaign.KnownBugs);
  AddMet("Limitations met:\n", Campaign.Limitations);
  return cat(Text, Campaign.noticesText(),
             Campaign.Notices.empty() ? "" : "\n");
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

static Expected<Outcome> writeReport(StringRef Text, StringRef Html,
                                     StringRef JUnit, json::Array Findings,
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
  Response.Text = cat(Text, Page, "\n", XML, "\n");
  Response.Json = json::Object{
      {"html", jsonText(Page)},
      {"junit", jsonText(XML)},
      {"unchecked", json::Array(llvm::map_range(Unchecked, jsonText))},
      {"findings", std::move(Findings)}};
  for (const std::string &Gap : Unchecked)
    reportShortfall(failure(Gap), Response);
  return Response;
}

/// For a verdict that holds all there is to show.
template <typename Verdict>
static Expected<Outcome> reportSaved(const Options &O) {
  Expected<Verdict> Saved = Verdict::load(O.Operands[0]);
  if (!Saved)
    return Saved.takeError();
  return writeReport("", htmlPage(*Saved, O.Operands[0]), junitXML(*Saved),
                     *Saved->json().getArray("findings"), Saved->Unchecked,
                     Saved->hasFailed() ? FoundBug : NoBug, O);
}

Expected<Outcome> runReport(const Options &O) {
  if (AuditResult::isSavedIn(O.Operands[0]))
    return reportSaved<AuditResult>(O);
  if (CheckSummary::isSavedIn(O.Operands[0]) &&
      !fs::exists(O.Operands[0] + "/campaign.json"))
    return reportSaved<CheckSummary>(O);
  // A wrong name is the user's mistake, and not that of each finding.
  if (!O.LLVMs.empty())
    if (Error Problem = openHarness(O.llvm()).takeError())
      return Problem;
  Report Campaign{O.Operands[0]};
  const std::string &Folder = Campaign.Folder;
  if (llvm::none_of(
          ArrayRef<StringRef>{"/campaign.json", "/corpus", "/findings"},
          [&](StringRef Part) { return fs::exists(Folder + Part); }))
    return failure(
        "'" + Folder +
        "' is not a campaign's folder; name the --out of fuzz, check or audit");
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

  for (const auto &[Name, Progress] : Campaign.Record.ByTarget)
    Campaign.Done.add(Progress.Done);
  listBugsMet(Campaign);

  json::Array Listed;
  for (const Cause &Group : groupByCause(Campaign.Findings)) {
    for (const StoredFinding *Stored : Group) {
      const Account &Facts =
          (Campaign.Details[Stored->Path] = detailsOf(*Stored, O)).Facts;
      json::Object Fields = findingJson(Stored->Found, Stored->Path);
      Stored->Given.addTo(Fields);
      Fields["cause"] = jsonText(Group[0]->Found.signature());
      Fields["title"] = jsonText(Facts.title());
      if (Facts.Place.Line) {
        Fields["file"] = jsonText(Facts.Place.File);
        Fields["line"] = Facts.Place.Line;
      }
      if (!Facts.GoneIn.empty())
        Fields["gone_in"] = jsonText(Facts.GoneIn);
      Listed.push_back(std::move(Fields));
    }
    const StoredFinding &First = Campaign.accountOf(Group).Stored;
    (First.Found.Kind != Finding::Bug ? Campaign.Notices
     : First.KnownAs.empty()          ? Campaign.NewBugs
                                      : Campaign.SavedKnownBugs)
        .push_back(Group);
  }

  bool HasBug = !Campaign.NewBugs.empty() || !Campaign.SavedKnownBugs.empty();
  return writeReport(textOf(Campaign), htmlPage(Campaign), junitXML(Campaign),
                     std::move(Listed), Campaign.Unchecked,
                     HasBug ? FoundBug : NoBug, O);
}

} // namespace miscount
