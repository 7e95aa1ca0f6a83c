// From a worker's claim to a reduced finding on disk.
#include "cli/campaign/Campaign.h"
#include "cli/inputs/Inputs.h"
#include "cli/reduce/Reproducer.h"
#include "fuzzers/seeds/SeedRecipe.h"
#include "fuzzers/worker/Pending.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

namespace fs = llvm::sys::fs;

namespace miscount {

/// How long reducing may go on after the campaign's time is up.
constexpr double OvertimeSeconds = 10;

bool Campaign::hasSaved(StringRef Claim) const {
  return llvm::any_of(Findings, [&](const StoredFinding &Stored) {
    return claims(Claim, Stored.Found.signature());
  });
}

std::optional<Finding> Campaign::wanted(const Finding &Found,
                                        CaseLabeller &OfCase) const {
  if (!O.Oracles.empty() && !llvm::is_contained(O.Oracles, Found.Oracle))
    return std::nullopt;
  Label Given = OfCase.label(Found);
  return Given.isNew() ? std::optional(Given.applyTo(Found)) : std::nullopt;
}

bool Campaign::isOnlySlow(const Finding &Found) {
  if (Found.Oracle != "hang" || wasInterrupted())
    return false;
  // Inlining can make a small case large, and a machine may be slow.
  llvm::SaveAndRestore Limit(LLVM->TimeLimitSeconds,
                             10 * LLVM->TimeLimitSeconds);
  Job Again = Found.Evidence.Run;
  if (Again.Tool == Job::Optimize && Again.Flags.isOn("verify-pseudo-probe")) {
    // It walks the whole function after each pass on each loop. If it really
    // hangs, it does so on the cases that stay small too.
    Job Unverified = Again;
    Unverified.Flags.remove("verify-pseudo-probe");
    Observation Seen = LLVM->run(Unverified);
    if (Seen.finished() && Seen.Output.size() > 10 * Again.Modules[0].size())
      return true;
  }
  return LLVM->run(Again).finished();
}

std::string Campaign::whyUncounted(const StoredFinding &Stored) {
  if (!O.Oracles.empty() && !llvm::is_contained(O.Oracles, Stored.Found.Oracle))
    return "its oracle was not chosen";
  Options ForFinding;
  ForFinding.Trust = O.Trust;
  Expected<std::vector<Input>> Inputs =
      loadInputs(Stored.Path, ForFinding, *LLVM);
  Replay Again = Inputs
                     ? Replayer{*LLVM, Settings, Labels->Bugs}.replay(
                           Inputs->front().Cases, Stored.Found.signature())
                     : Replay{Replay::CannotTell, toString(Inputs.takeError())};
  if (Again.State == Replay::Passes)
    return Stored.predates(*LLVM) ? Stored.goneText(*LLVM)
                                  : "it does not reproduce now";
  if (Again.State == Replay::Fails) {
    CaseLabeller OfCase(*Labels, Inputs->front().Cases[0], Settings);
    std::optional<Finding> Now = wanted(*Again.Found, OfCase);
    return !Now                            ? "it is a known bug"
           : Now->Kind > Stored.Found.Kind ? "the baseline has it too"
                                           : "";
  }
  if (Stored.Found.Kind == Finding::Bug)
    Record.Unchecked.push_back(cat("cannot tell whether the bug in '",
                                   Stored.Path,
                                   "' is still there: ", Again.Reason));
  return "cannot tell: " + Again.Reason;
}

void Campaign::resume() {
  Unconfirmed = loadUnconfirmed(Folder);
  StoredFindings Saved = loadFindings(Folder);
  Record.Uncounted.clear();
  Record.Unchecked = Saved.Unreadable;
  for (StoredFinding &Stored : Saved.Readable) {
    std::string Why = wasInterrupted() ? "" : whyUncounted(Stored);
    if (!Why.empty())
      Record.Uncounted[Stored.Found.signature()] = Why;
    (Why.empty() ? Findings : Uncounted).push_back(std::move(Stored));
  }
  // The record goes by signature, and one finding that counts makes it count.
  for (const StoredFinding &Stored : Findings)
    Record.Uncounted.erase(Stored.Found.signature());
  if (Earlier.Seconds || !Findings.empty())
    llvm::errs() << cat("resuming '", Folder, "' after ",
                        unsigned(Earlier.Seconds), " s, with ", Findings.size(),
                        " findings\n");
}

/// The fields of finding.json that groupByCause goes by.
json::Object Campaign::causeOf(const Failure &Met, const Failure &Reduced) {
  json::Object Fields;
  // With --no-known, a finding still gets the name of what it is.
  std::unique_ptr<Labeller> WithKnown;
  if (O.NoKnown)
    llvm::consumeError(Labeller::open(*LLVM, {O.Baseline}).moveInto(WithKnown));
  Label Given =
      CaseLabeller(WithKnown ? *WithKnown : *Labels, Reduced.C, Settings)
          .label(Reduced.Found);
  Given.Kind = Reduced.Found.Kind;
  Given.addTo(Fields);
  // Reducing renames the function, which --known is to know in the user's seed.
  Fields["functions"] = json::Array{functionJson(Met.Found)};
  // Each other oracle would wait for the hang again, and a notice is not worth
  // them.
  if (Reduced.Found.Oracle == "hang" || Reduced.Found.Kind != Finding::Bug ||
      wasInterrupted())
    return Fields;
  Session S(*LLVM);
  json::Array Others;
  // These only group findings, and without them each stands alone.
  for (const Finding &Other :
       llvm::expectedToOptional(evaluate(Reduced.C, S, Settings))
           .value_or(Evaluation())
           .findings())
    // Almost any case shows output that varies, whatever else it shows.
    if (Other.Oracle != "determinism" &&
        Other.signature() != Reduced.Found.signature())
      Others.push_back(jsonText(Other.signature()));
  Fields["also_shows"] = std::move(Others);
  return Fields;
}

Error Campaign::record(const Failure &Met, StringRef Program) {
  std::string Signature = Met.Found.signature();
  bool IsBug = Met.Found.Kind == Finding::Bug;
  MetAt[Signature] = seconds();
  if (IsBug)
    llvm::errs() << (llvm::errs().is_displayed() ? "\r\033[K" : "")
                 << "found bug " << Signature << "\n";

  // Reducing takes the workers' cores, so all notices share a tenth of the
  // time.
  double Allowed =
      IsBug ? O.FindingSeconds
            : std::min(O.FindingSeconds / 10, O.Seconds / 10 - NoticeSeconds);
  double Deadline =
      std::min(seconds() + Allowed, O.Seconds + (IsBug ? OvertimeSeconds : 0));
  SearchSettings Search{O.Jobs,
                        [&] {
                          return wasInterrupted() || seconds() > Deadline ||
                                 (O.StopOnBug && HasNewBug);
                        },
                        [&](const auto &) { showProgress(); },
                        [&](StringRef Reason) { Undecided.add(Reason); }};
  Failure Reduced =
      Search.ShouldStop()
          ? Met
          : FindingReducer{*LLVM, nullptr, Settings, Labels.get(), Search}
                .reduce(Met);

  NoticeSeconds += IsBug ? 0 : seconds() - MetAt[Signature];

  // The folder appears whole or not at all.
  std::string Path = cat(Folder, "/findings/", folderNameOf(Met.Found));
  std::string Partial = partialPath(Path);
  if (Error Problem = saveFinding(Reduced.Found, Reduced.C, Reduced.Source,
                                  *LLVM, Partial, causeOf(Met, Reduced)))
    return Problem;
  if (Error Problem = writeTestAndReport(Reduced, *LLVM, {}, Partial))
    return Problem;
  if (Error Problem = Program.empty()
                          ? Error::success()
                          : writeFile(Partial + "/program.c", Program))
    return Problem;
  // An earlier finding of this signature may be another LLVM's, and stays.
  for (unsigned Number = 2; fs::exists(Path); ++Number)
    Path = cat(Folder, "/findings/", folderNameOf(Met.Found), "-", Number);
  if (auto Problem = fs::rename(Partial, Path))
    return failure("cannot write '" + Path + "': " + Problem.message());

  Expected<StoredFinding> Stored = loadFinding(Path);
  if (!Stored)
    return Stored.takeError();
  Findings.push_back(std::move(*Stored));
  Record.Uncounted.erase(Signature);
  HasNewBug |= IsBug;
  if (auto Doubt = Unconfirmed.find(Signature);
      Doubt != Unconfirmed.end() && isPendingName(Doubt->second)) {
    fs::remove(Doubt->second);
    Unconfirmed.erase(Doubt);
  }
  return Error::success();
}

std::vector<std::string> Campaign::pendingInputs() const {
  std::vector<std::string> Paths = listFolder(pendingFolder());
  llvm::erase_if(Paths, [&](const std::string &Path) {
    return !fs::is_regular_file(Path) || ConfirmedInPlace.count(Path);
  });
  // A bug must not wait behind the notices.
  std::stable_partition(Paths.begin(), Paths.end(),
                        std::not_fn(isPendingNotice));
  return Paths;
}

Error Campaign::confirm(const std::string &PendingPath) {
  std::string Claim = claimOf(PendingPath), Bytes;
  if (Error Problem = readFile(PendingPath).moveInto(Bytes))
    return Problem;
  if (Error Problem = checkModelVersion(Bytes))
    return failure("cannot read '" + PendingPath +
                   "': " + toString(std::move(Problem)));
  bool IsExplained = hasSaved(Claim);
  if (!IsExplained && hasModelHeader(Bytes)) {
    // A worker that died says nothing of the cause, which may be any of these.
    bool Died = StringRef(Claim).starts_with(WorkerEnded);
    OracleSettings Wide = Settings;
    if (Died && !Wide.Only.empty())
      Wide.Only.insert(Wide.Only.end(), {"valid-output", "crash", "hang"});
    if (isPendingNotice(PendingPath))
      Wide.Only = {StringRef(Claim).split('/').first.str()};
    Model Input = decode(Bytes, DefaultTarget);
    Session S(*LLVM);
    avoidKnownBugs(Labels->Bugs, S);
    std::optional<Case> Made = Setup.caseOf(Input, S);
    // It waits for a run that has its seed, or that has none.
    if (!Made || (!Setup.hasSeeds() && SeedRecipe::in(Input))) {
      ConfirmedInPlace.insert(PendingPath);
      Record.Unchecked.push_back(
          cat("'", PendingPath, "' is from a run with other --seeds"));
      return Error::success();
    }
    const Case &C = *Made;
    Evaluation Eval;
    double Start = seconds();
    if (Error Problem = evaluate(C, S, Wide).moveInto(Eval)) {
      // The input stays pending for a run that can tell.
      if (!S.Trouble.empty())
        return Problem;
      std::string Reason = toString(std::move(Problem));
      if (!Died && !S.HasAvoided && isPendingName(PendingPath))
        Record.Unchecked.push_back(
            cat("cannot tell whether ", Claim, " reproduces: ", Reason));
    }
    // Saving a finding judges its case again, and a slow case may have dozens
    // of notices that quick ones will show too.
    bool IsSlow = seconds() - Start > 1;
    CaseLabeller OfCase(*Labels, C, Settings, &S);
    std::map<std::string, Finding> New;
    Eval.forEachFinding([&](const Finding &Found) {
      bool IsClaimed = claims(Claim, Found.signature());
      if (IsSlow && Found.Kind == Finding::Notice && !IsClaimed)
        return;
      std::optional<Finding> Counted;
      if (!hasSaved(Found.signature()) && !New.count(Found.signature()))
        Counted = wanted(Found, OfCase);
      if (Counted && isOnlySlow(Found))
        return;
      IsExplained |= Died ? isDeath(Found.Oracle) : IsClaimed;
      if (Counted && (Counted->Kind == Finding::Bug || !Found.IsUnproven))
        New.emplace(Found.signature(), std::move(*Counted));
    });
    for (Finding &Found : llvm::make_second_range(New))
      if (Error Problem =
              record({std::move(Found), C,
                      Setup.empty() ? std::optional(Input) : std::nullopt}))
        return Problem;
    // A crash that comes and goes is a bug too, and may not pass unseen.
    if (!IsExplained && !Unconfirmed.count(Claim) &&
        isPendingName(PendingPath) &&
        (StringRef(Claim).starts_with("crash") ||
         StringRef(Claim).ends_with("deadly signal")))
      Record.Unchecked.push_back(cat("a crash did not reproduce: ", Claim,
                                     "; its input is in '", Folder,
                                     "/unconfirmed'"));
  }

  if (!isPendingName(PendingPath)) {
    ConfirmedInPlace.insert(PendingPath);
    return Error::success();
  }
  std::error_code Problem;
  if (!IsExplained && !Unconfirmed.count(Claim)) {
    std::string Path =
        cat(Folder, "/unconfirmed/", llvm::sys::path::filename(PendingPath));
    fs::create_directory(Folder + "/unconfirmed");
    Problem = fs::rename(PendingPath, Unconfirmed[Claim] = Path);
  } else {
    Problem = fs::remove(PendingPath);
  }
  return Problem ? failure("cannot move '" + PendingPath +
                           "': " + Problem.message())
                 : Error::success();
}

} // namespace miscount
