#include "cases/TargetDefinition.h"
#include "cli/Blindness.h"
#include "cli/Commands.h"
#include "cli/FindingFolder.h"
#include "cli/build/BuildPlan.h"
#include "cli/build/Summary.h"
#include "cli/check/Explain.h"
#include "cli/check/Progress.h"
#include "cli/check/RememberingHarness.h"
#include "cli/inputs/Inputs.h"
#include "cli/inputs/Unchecked.h"
#include "fuzzers/worker/Tally.h"
#include "oracles/known/Cure.h"
#include "reducers/Replay.h"
#include <set>

namespace miscount {

namespace {

class Checker {
public:
  Checker(const Options &O, ProgressHarness &LLVM, OracleSettings Settings,
          std::vector<KnownBug> KnownBugs)
      : O(O), LLVM(LLVM), Settings(std::move(Settings)),
        KnownBugs(std::move(KnownBugs)), Gaps(O.Oracles) {}

  Error check(const Input &File);
  /// For an input that was given as a known bug's name.
  Error checkBug(const Input &File, Harness &Uncached);
  /// Says so if \p File is a finding of an earlier release that is now gone.
  void noteIfGone(const Input &File, Harness &Uncached);
  Outcome finish();

private:
  void listVerdicts(const Input &File, const Case &C, const Evaluation &Eval);
  void listReach(const Input &File, const Case &C, Session &S,
                 const Evaluation &Eval);
  void noteCure(const Case &C, const Finding &Found, json::Object &Fields);
  Error report(const Input &File, const Case &C, const Finding &Found,
               const KnownBug *Bug);

  const Options &O;
  ProgressHarness &LLVM;
  OracleSettings Settings;
  std::vector<KnownBug> KnownBugs;
  Unchecked Gaps;
  Outcome Response;
  json::Array Findings, Verdicts, Reached, Explained, Passes, Gone;
  /// The same work, for the folder of --out.
  std::vector<FileResult> Results;
  unsigned Bugs = 0, FailingBugs = 0, Notices = 0, Held = 0;
  bool HasFiles = false;
  std::vector<Target> Targets;
  /// The named bugs and old findings of which this LLVM cannot tell, each with
  /// the reason.
  std::vector<std::string> Undecided;
  std::set<std::string> DecidedEntries;
};

} // namespace

void Checker::listVerdicts(const Input &File, const Case &C,
                           const Evaluation &Eval) {
  for (const auto &[TheOracle, Result] : Eval.Verdicts) {
    bool HasBug = llvm::any_of(Result.Findings, [](const Finding &Found) {
      return Found.Kind == Finding::Bug;
    });
    StringRef Word = HasBug             ? "violated"
                     : Result.applied() ? "holds"
                                        : "not applicable";
    Held += Word == "holds";
    Response.Text +=
        cat("  ", TheOracle->Name,
            std::string(21 - TheOracle->Name.size(), ' '), Word,
            HasBug             ? ""
            : Result.applied() ? cat(" (", Result.Checked, " checked)")
                               : ": " + Result.Reason,
            "\n");
    json::Object Fields{{"file", jsonText(File.Path)},
                        {"target", nameOf(C.Kind)},
                        {"oracle", TheOracle->Name},
                        {"verdict", Word},
                        {"checked", Result.Checked}};
    if (!Result.applied())
      Fields["reason"] = jsonText(Result.Reason);
    std::map<std::string, unsigned> Skipped;
    for (const std::string &Reason : llvm::make_second_range(Result.Skipped))
      ++Skipped[Reason];
    for (const auto &[Reason, Count] : Skipped)
      Response.Text +=
          cat("    limited in ", Count,
              Count == 1 ? " function: " : " functions: ", Reason, "\n");
    if (!Skipped.empty())
      Fields["limited"] = toObject(Skipped);
    Verdicts.push_back(std::move(Fields));
  }
}

void Checker::listReach(const Input &File, const Case &C, Session &S,
                        const Evaluation &Eval) {
  LoaderReach Reach = Gaps.add(File, C, S, Eval);
  Results.back().addWork(File, Reach, Eval);
  if (!Reach.HasLoader)
    return;
  size_t Checked = checkedFunctions(File, Eval).size();
  Response.Text +=
      cat("  functions: ", Reach.Defined, " defined, ", Reach.Matched,
          " matched, ", Reach.Annotated, " annotated, ", Checked, " checked\n");
  json::Object Fields{
      {"file", jsonText(File.Path)},      {"target", nameOf(C.Kind)},
      {"defined", Reach.Defined},         {"matched", Reach.Matched},
      {"annotated", Reach.Annotated},     {"checked", Checked},
      {"cut_profile", File.HasCutProfile}};
  if (Reach.isIdle()) {
    Response.Text += cat("  none is annotated: ", Reach.Cause, "\n");
    Fields["reason"] = jsonText(Reach.Cause);
  }
  if (std::string Why = whyProfileIsUnread(C, S); !Why.empty())
    Response.Text += cat("  miscount cannot read the profile: ", Why, "\n");
  if (!File.ChangedByCut.empty())
    Response.Text += cat("  not checked without --whole-profile: ",
                         llvm::join(File.ChangedByCut, ", "), "\n");
  Reached.push_back(std::move(Fields));
}

void Checker::noteCure(const Case &C, const Finding &Found,
                       json::Object &Fields) {
  Cure Result = tryFixes(KnownBugs, Found, C, Settings);
  if (Result == Cure::CannotTell)
    return;
  Fields["cured_by_fixes"] = Result == Cure::Cured;
  Response.Text +=
      Result == Cure::Cured
          ? "  a known bug's fix cures it; ci/which-fix tells which\n"
          : "  new: it stays when the known bugs are fixed\n";
}

Error Checker::report(const Input &File, const Case &C, const Finding &Found,
                      const KnownBug *Bug) {
  std::string Path = File.Path;
  Finding Labelled = Found;
  Labelled.Kind = kindOf(Found, Bug);
  Response.Text += findingText(Labelled);
  if (!O.Out.empty()) {
    if (Error Problem =
            saveFindingBesideOthers(
                Found, C, File.Source, LLVM,
                cat(O.Out, "/", Findings.size() + 1, "-", folderNameOf(Found)))
                .moveInto(Path))
      return Problem;
    Response.Text += cat("  saved in ", Path, "\n");
  }
  json::Object Fields = findingJson(Labelled, Path);
  Fields["file"] = jsonText(File.Path);
  Fields["target"] = nameOf(C.Kind);
  if (Bug) {
    Response.Text += cat("  known as ", Bug->Name, ": ", Bug->Title, "\n");
    Fields["known"] = Bug->Name;
  } else if (Found.Kind == Finding::Bug) {
    noteCure(C, Found, Fields);
  }
  Findings.push_back(std::move(Fields));
  Results.back().addHit(Found, Bug, nullptr).Saved = Path;
  Bugs += Labelled.Kind == Finding::Bug;
  Notices += Labelled.Kind == Finding::Notice;
  FailingBugs += Labelled.Kind == Finding::Bug && (!Bug || O.FailOn == "any");
  return Error::success();
}

Error Checker::checkBug(const Input &File, Harness &Uncached) {
  static constexpr StringRef Words[] = {"violated", "holds", "not applicable"};
  const KnownBug &Bug = *File.Bug;
  Results.push_back({File.Path});
  Replay Result = Replayer{Uncached, Settings, KnownBugs, &Bug}.replay(
      File.Cases, Bug.mainSignature());
  json::Object Fields{
      {"file", jsonText(File.Path)},
      {"target", nameOf(File.Cases[0].Kind)},
      {"oracle", Result.Found ? jsonText(Result.Found->Oracle)
                              : jsonText(Bug.mainSignature().split('/').first)},
      {"verdict", Words[Result.State]},
      {"checked", int(Result.State != Replay::CannotTell)}};
  if (Result.State == Replay::CannotTell) {
    Fields["reason"] = jsonText(Result.Reason);
    std::string Doubt = cat("cannot tell whether ", LLVM.description(), " has ",
                            Bug.formName(), ": ", Result.Reason);
    // The forms have one cause, so another may have answered for this one.
    if (DecidedEntries.count(Bug.Name))
      Response.Text += Doubt + "\n";
    else
      Undecided.push_back(Doubt);
  } else {
    DecidedEntries.insert(Bug.Name);
  }
  Verdicts.push_back(std::move(Fields));
  if (Result.State == Replay::Passes) {
    ++Held;
    Response.Text += cat(Bug.formName(), ": its case passes\n");
  }
  return Result.Found ? report(File, File.Cases[0], *Result.Found, &Bug)
                      : Error::success();
}

Error Checker::check(const Input &File) {
  HasFiles = true;
  Results.push_back({File.Path});
  std::set<std::pair<std::string, std::string>> Reported;
  bool HasOracle = false;
  for (const Case &C : File.Cases) {
    if (!Settings.Only.empty() &&
        llvm::none_of(Settings.Only, [&](StringRef Name) {
          return llvm::is_contained(cantFail(findOracle(Name))->Targets,
                                    C.Kind);
        }))
      continue;
    Response.Text += cat(File.Path, ", ", nameOf(C.Kind), ":\n");
    LLVM.Task = cat(File.Path, ", ", nameOf(C.Kind));
    // Each case has its own, or it would inherit the crashes of the one before.
    Session S(LLVM);
    Expected<Evaluation> Eval = evaluate(C, S, Settings);
    // Only the first target has to run: IR for any machine can be loaded.
    if (!Eval && (!HasOracle || !S.Trouble.empty()))
      return failure(File.Path + ": " + toString(Eval.takeError()));
    HasOracle = true;
    if (!Eval) {
      Response.Text += "  skipped: " + toString(Eval.takeError()) + "\n";
      continue;
    }
    Targets.push_back(C.Kind);
    listVerdicts(File, C, *Eval);
    listReach(File, C, S, *Eval);
    if (!S.Trouble.empty())
      return failure(File.Path + ": " + S.Trouble);
    if (O.Explain && definitionOf(C.Kind).WatchesSchedulers) {
      Explanation Details = explainSchedule(C, S, O.ClusterBytes);
      Response.Text += Details.Text;
      for (json::Value &Function : Details.Functions)
        Explained.push_back(std::move(Function));
    }
    if (O.Explain && definitionOf(C.Kind).WatchesPasses) {
      Explanation Details = explainPasses(C, S, Settings);
      Response.Text += Details.Text;
      for (json::Value &Pass : Details.Passes) {
        (*Pass.getAsObject())["file"] = jsonText(File.Path);
        Passes.push_back(std::move(Pass));
      }
    }
    for (const Finding &Found : Eval->findings())
      if (const KnownBug *Bug = settleKnownBug(KnownBugs, Found, C, Settings);
          Reported.emplace(Found.signature(), Bug ? Bug->Name : "").second)
        if (Error Problem = report(File, C, Found, Bug))
          return Problem;
  }
  if (!HasOracle)
    return failure(File.Path + ": " + llvm::join(Settings.Only, " or ") +
                   " is no oracle of " + nameOf(File.Cases[0].Kind) +
                   "; 'miscount oracles' lists each one's targets");
  return Error::success();
}

void Checker::noteIfGone(const Input &File, Harness &Uncached) {
  if (File.Signature.empty())
    return;
  // It was read once before, for that signature.
  StoredFinding Stored = llvm::expectedToOptional(loadFinding(File.Path))
                             .value_or(StoredFinding());
  if (!Stored.predates(LLVM) || !Settings.Only.empty())
    return;
  Replay Again = Replayer{Uncached, Settings, KnownBugs}.replay(File.Cases,
                                                                File.Signature);
  if (Again.State == Replay::Passes) {
    Response.Text += cat(File.Path, ": ", Stored.goneText(LLVM), "\n");
    Gone.push_back(jsonText(File.Path));
  } else if (Again.State == Replay::CannotTell &&
             Stored.Found.Kind == Finding::Bug) {
    Undecided.push_back(cat("cannot tell whether ", LLVM.description(),
                            " still has '", File.Path, "', which LLVM ",
                            Stored.Version, " had: ", Again.Reason));
  }
}

Outcome Checker::finish() {
  std::vector<std::string> Retired = retiredKnownBugs(KnownBugs),
                           Open = Undecided;
  if (HasFiles)
    llvm::append_range(Open, Gaps.gaps());
  Response.Json = json::Object{{"llvm", LLVM.Version},
                               {"findings", std::move(Findings)},
                               {"verdicts", std::move(Verdicts)},
                               {"inputs", std::move(Reached)},
                               {"gone", std::move(Gone)}};
  Response.Text += retiredText(Retired);
  Response.Text += describeBlindness(LLVM, Targets, Response.Json);
  Response.Text += cat(LLVM.description(), ": bugs ", Bugs, ", notices ",
                       Notices, ", oracles that held ", Held, "\n");
  Response.Status = FailingBugs ? FoundBug : NoBug;
  Response.Json["retired"] = json::Array(llvm::map_range(Retired, jsonText));
  Response.Json["unchecked"] = json::Array(llvm::map_range(Open, jsonText));
  // What a bug has cut short needs no error of its own.
  if (!FailingBugs)
    for (const std::string &Gap : Open)
      reportShortfall(failure(Gap), Response);
  if (!O.Out.empty()) {
    CheckSummary Summary = summarize(Results, SampleShares(), O);
    Summary.LLVM = LLVM.description();
    Summary.Unchecked = Open;
    reportShortfall(Summary.save(O.Out), Response);
  }
  if (O.Explain) {
    Response.Json["functions"] = std::move(Explained);
    Response.Json["passes"] = std::move(Passes);
  }
  return std::move(Response);
}

/// The operands, and after an entry's name those of its other forms.
static std::vector<std::string> withAllForms(const Options &O) {
  std::vector<std::string> Operands;
  for (const std::string &Operand : O.Operands) {
    Operands.push_back(Operand);
    std::optional<KnownBug> Bug = bugNamedBy(Operand, O);
    if (!Bug || !Bug->isFirstForm())
      continue;
    // bugNamedBy() has just read the entry.
    for (const KnownBug &Form :
         llvm::expectedToOptional(loadKnownBugs(Bug->Folder))
             .value_or(std::vector<KnownBug>()))
      if (!Form.isFirstForm())
        Operands.push_back(Form.formName().str());
  }
  return Operands;
}

Expected<Outcome> runCheck(const Options &O) {
  if (!O.Out.empty())
    if (Error Problem = CheckSummary::withdraw(O.Out))
      return Problem;
  if (namesBuild(O))
    return runCheckOfBuild(O);
  Expected<OracleSettings> Settings = oracleSettings(O);
  if (!Settings)
    return Settings.takeError();
  Expected<std::unique_ptr<Harness>> LLVM = openHarness(O.llvm());
  if (!LLVM)
    return LLVM.takeError();
  (*LLVM)->TimeLimitSeconds = O.TimeLimitSeconds;
  Expected<std::vector<KnownBug>> KnownBugs =
      knownBugsOf(**LLVM, O.KnownFolders);
  if (!KnownBugs)
    return KnownBugs.takeError();
  RememberingHarness Remembering(**LLVM);
  ProgressHarness Watched(Remembering);
  Watched.Task = "reading the inputs";
  Expected<std::vector<Input>> Inputs = loadInputs(withAllForms(O), O, Watched);
  if (!Inputs)
    return Inputs.takeError();

  Checker Checks(O, Watched, std::move(*Settings), std::move(*KnownBugs));
  for (const Input &File : *Inputs) {
    if (Error Problem =
            File.Bug ? Checks.checkBug(File, **LLVM) : Checks.check(File))
      return Problem;
    Checks.noteIfGone(File, **LLVM);
    Remembering.forget();
  }
  return Checks.finish();
}

} // namespace miscount
