#include "cases/TargetDefinition.h"
#include "cli/Commands.h"
#include "cli/FindingFolder.h"
#include "cli/build/BuildPlan.h"
#include "cli/build/Summary.h"
#include "cli/check/Explain.h"
#include "cli/check/Progress.h"
#include "cli/check/RememberingHarness.h"
#include "cli/inputs/Inputs.h"
#include "fuzzers/worker/Tally.h"
#include "verdicts/Replay.h"
#include "verdicts/SwitchedOff.h"
#include <set>

namespace miscount {

namespace {

class Checker {
public:
  Checker(const Options &O, ProgressHarness &LLVM, OracleSettings Settings,
          Labeller &Labels)
      : O(O), LLVM(LLVM), Settings(std::move(Settings)), Labels(Labels) {}

  Error check(const Input &File);
  /// For an input that was given as a known bug's name.
  Error checkBug(const Input &File, Harness &Uncached);
  /// Says so if \p File is a finding of an earlier release that is now gone.
  void noteIfGone(const Input &File, Harness &Uncached);
  Outcome finish();

private:
  void listVerdicts(const Input &File, const Case &C, const Evaluation &Eval);
  void listReach(const Input &File, const Case &C, const Judgement &Judged);
  void explain(const Input &File, const Case &C);
  Error report(const Input &File, const Case &C, const Finding &Found,
               const Label &Given);

  const Options &O;
  ProgressHarness &LLVM;
  OracleSettings Settings;
  Labeller &Labels;
  Outcome Response;
  json::Array Findings, Verdicts, Reached, Explained, Passes, Gone;
  std::vector<FileResult> Results;
  SampleShares Shares;
  /// The findings of the present case, which follow its verdicts.
  std::string FindingsText;
  /// The signatures and labels that the present input has shown.
  std::set<std::string> Reported;
  unsigned Bugs = 0, Notices = 0, Held = 0;
  std::vector<Target> Targets;
};

} // namespace

static StringRef wordFor(const Verdict &Result) {
  if (Result.count(Check::Violated))
    return "violated";
  if (llvm::any_of(Result.Findings, std::mem_fn(&Finding::IsUnproven)) ||
      (!Result.applied() && !Result.Checks.empty()))
    return "undecided";
  return Result.applied() ? "holds" : "not applicable";
}

void Checker::listVerdicts(const Input &File, const Case &C,
                           const Evaluation &Eval) {
  for (const auto &[TheOracle, Result] : Eval.Verdicts) {
    StringRef Word = wordFor(Result);
    uint64_t Open = Result.count(Check::Undecided);
    Held += Word == "holds";
    Response.Text += cat(
        "  ", TheOracle->Name, std::string(21 - TheOracle->Name.size(), ' '),
        Word,
        Word == "violated" ? ""
        : Word == "holds"  ? cat(" (", Result.decided(), " checked",
                                 Open ? cat(", ", Open, " undecided") : "", ")")
                           : ": " + Result.Reason,
        "\n");
    json::Object Fields{
        {"file", jsonText(File.Path)}, {"target", nameOf(C.Kind)},
        {"oracle", TheOracle->Name},   {"verdict", Word},
        {"checked", Result.decided()}, {"undecided", Open}};
    if (Word != "holds" && Word != "violated")
      Fields["reason"] = jsonText(Result.Reason);
    std::map<std::string, unsigned> Reasons;
    for (const Check &Each : Result.Checks)
      if (Each.Outcome == Check::Undecided)
        Reasons[Each.Reason] += Each.Count;
    if (!Reasons.empty())
      Fields["limited"] = toObject(Reasons);
    Verdicts.push_back(std::move(Fields));
  }
}

void Checker::listReach(const Input &File, const Case &C,
                        const Judgement &Judged) {
  const LoaderReach &Reach = Judged.Reach;
  Results.back().addFunctions(File, Reach, Judged.Eval);
  if (!Reach.HasLoader)
    return;
  std::set<StringRef> Checked;
  for (const auto &[TheOracle, Result] : Judged.Eval.Verdicts)
    for (const Check &Each : Result.Checks)
      if (judgesCounts(*TheOracle) && Each.Outcome != Check::Undecided &&
          !Each.At.Function.empty() &&
          !File.ChangedByCut.count(Each.At.Function))
        Checked.insert(Each.At.Function);
  Response.Text += cat("  functions: ", Reach.Defined, " defined, ",
                       Reach.Matched, " matched, ", Reach.Annotated,
                       " annotated, ", Checked.size(), " checked\n");
  json::Object Fields{
      {"file", jsonText(File.Path)},      {"target", nameOf(C.Kind)},
      {"defined", Reach.Defined},         {"matched", Reach.Matched},
      {"annotated", Reach.Annotated},     {"checked", Checked.size()},
      {"cut_profile", File.HasCutProfile}};
  if (Reach.isIdle()) {
    Response.Text += cat("  none is annotated: ", Reach.Cause, "\n");
    Fields["reason"] = jsonText(Reach.Cause);
  }
  Session S(LLVM);
  if (std::string Why = whyProfileIsUnread(C, S); !Why.empty())
    Response.Text += cat("  miscount cannot read the profile: ", Why, "\n");
  if (!File.ChangedByCut.empty()) {
    Response.Text += cat("  not checked without --whole-profile: ",
                         llvm::join(File.ChangedByCut, ", "), "\n");
    Results.back().Checks.demand(
        "uncut", !Checked.empty(),
        cat(File.Path, ": its functions get other counts from their part of "
                       "the profile than from the whole; try --whole-profile"));
  }
  Reached.push_back(std::move(Fields));
  if (&C != File.Cases.data())
    return;
  if (!C.Counters.empty()) {
    for (const LoaderReach::Function &F : Reach.Functions)
      if (!F.Obstacle.empty())
        Response.Text += cat("  ", F.Symbol, ": ", F.Obstacle, "\n");
    // It was read before, and one in which nothing ran has no shares.
    if (!Shares.total())
      llvm::consumeError(Shares.addCounters(C.Counters));
    return;
  }
  // The rest of a program's profile is not this module's to account for.
  if (auto View = llvm::expectedToOptional(viewProfile(C, S))) {
    SampleShares::Functions Own;
    for (const LoaderReach::Function &F : Reach.Functions)
      Own.insert(profileGuidOf(F.ProfileName));
    llvm::erase_if(View->Counts.Functions, [&](const Samples &Record) {
      return !Own.count(
          profileGuidOf(parseContext(Record.Name).back().Function));
    });
    Shares.add(View->Counts, /*IsHashed=*/false);
  }
}

Error Checker::report(const Input &File, const Case &C, const Finding &Found,
                      const Label &Given) {
  Hit &Added = Results.back().addHit(Found, Given, nullptr);
  if (!Reported
           .insert(cat(Found.signature(), " ", Given.Name, " ", int(Given.Kind),
                       int(Given.isNew())))
           .second)
    return Error::success();
  std::string Path = File.Path;
  FindingsText += findingText(Found);
  if (!O.Out.empty()) {
    if (Error Problem =
            saveFindingBesideOthers(
                Found, C, File.Source, LLVM,
                cat(O.Out, "/", Findings.size() + 1, "-", folderNameOf(Found)))
                .moveInto(Path))
      return Problem;
    FindingsText += cat("  saved in ", Path, "\n");
    Added.Saved = Path;
  }
  FindingsText += Given.text();
  json::Object Fields = findingJson(Found, Path);
  Fields["file"] = jsonText(File.Path);
  Fields["target"] = nameOf(C.Kind);
  Fields["function"] = jsonText(Found.Function);
  Given.addTo(Fields);
  Findings.push_back(std::move(Fields));
  Bugs += Given.Kind == Finding::Bug;
  Notices += Given.Kind == Finding::Notice;
  return Error::success();
}

Error Checker::checkBug(const Input &File, Harness &Uncached) {
  static constexpr StringRef Words[] = {"violated", "holds", "not applicable"};
  const KnownBug &Bug = *File.Bug;
  Results.push_back({File.Path});
  Replay Result = Replayer{Uncached, Settings, Labels.Bugs, &Bug}.replay(
      File.Cases, Bug.mainSignature());
  json::Object Fields{
      {"file", jsonText(File.Path)},
      {"target", nameOf(File.Cases[0].Kind)},
      {"oracle", Result.Found ? jsonText(Result.Found->Oracle)
                              : jsonText(Bug.mainSignature().split('/').first)},
      {"verdict", Words[Result.State]},
      {"checked", int(Result.State != Replay::CannotTell)}};
  std::string Doubt = cat("cannot tell whether ", LLVM.description(), " has ",
                          Bug.formName(), ": ", Result.Reason);
  // The forms have one cause, so another may answer for this one.
  Results.back().Checks.demand(Bug.Name, Result.State != Replay::CannotTell,
                               Doubt);
  if (Result.State == Replay::CannotTell) {
    Fields["reason"] = jsonText(Result.Reason);
    Response.Text += Doubt + "\n";
  }
  Verdicts.push_back(std::move(Fields));
  if (Result.State == Replay::Passes) {
    ++Held;
    Response.Text += cat(Bug.formName(), ": its case passes\n");
  }
  if (!Result.Found)
    return Error::success();
  Reported.clear();
  Label Given = labelAs(*Result.Found, &Bug, Label::OwnCase);
  Error Problem =
      report(File, File.Cases[0], Given.applyTo(*Result.Found), Given);
  Response.Text += std::exchange(FindingsText, {});
  return Problem;
}

void Checker::explain(const Input &File, const Case &C) {
  Session S(LLVM);
  Topic Kind = definitionOf(C.Kind).Judges;
  Explanation Details =
      Kind == Topic::Schedules
          ? explainSchedule(C, S, O.ClusterBytes, Labels.namedBaseline())
      : Kind == Topic::PassWeights ? explainPasses(C, S, Settings)
                                   : Explanation();
  Response.Text += Details.Text;
  for (json::Value &Function : Details.Functions)
    Explained.push_back(std::move(Function));
  for (json::Value &Pass : Details.Passes) {
    (*Pass.getAsObject())["file"] = jsonText(File.Path);
    Passes.push_back(std::move(Pass));
  }
}

Error Checker::check(const Input &File) {
  Results.push_back({File.Path});
  Reported.clear();
  Question Asked{File.Path, O.Oracles};
  // A saved finding asks whether its own oracle still fires.
  if (O.Oracles.empty() && !File.Signature.empty())
    Asked.Oracles = {StringRef(File.Signature).split('/').first.str()};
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
    // Passes are given so that their weights are judged.
    Asked.IsAsked =
        !HasOracle || definitionOf(C.Kind).Judges == Topic::PassWeights;
    Expected<Judgement> Judged =
        Judge{LLVM, Labels, Results.back().Checks}.judge(
            C, Settings, Asked,
            [&](const Finding &Found, const Label &Given, const Case &Shown) {
              return report(File, Shown, Found, Given);
            });
    // Only the first target has to run: IR for any machine can be loaded.
    if (!Judged && (!HasOracle || !Judged.errorIsA<RejectedCase>()))
      return failure(File.Path + ": " + toString(Judged.takeError()));
    HasOracle = true;
    if (!Judged) {
      Response.Text += "  skipped: " + toString(Judged.takeError()) + "\n";
      continue;
    }
    Targets.push_back(C.Kind);
    listVerdicts(File, C, Judged->Eval);
    listReach(File, C, *Judged);
    if (O.Explain)
      explain(File, C);
    Response.Text += std::exchange(FindingsText, {});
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
  Replay Again = Replayer{Uncached, Settings, Labels.Bugs}.replay(
      File.Cases, File.Signature);
  if (Again.State == Replay::Passes) {
    Response.Text += cat(File.Path, ": ", Stored.goneText(LLVM), "\n");
    Gone.push_back(jsonText(File.Path));
  } else if (Again.State == Replay::CannotTell &&
             Stored.Found.Kind == Finding::Bug) {
    Results.back().Checks.demand(File.Path, false,
                                 cat("cannot tell whether ", LLVM.description(),
                                     " still has '", File.Path,
                                     "', which LLVM ", Stored.Version,
                                     " had: ", Again.Reason));
  }
}

Outcome Checker::finish() {
  std::vector<std::string> Retired = retiredKnownBugs(Labels.Bugs);
  CheckSummary Summary = summarize(Results, Shares, O);
  Summary.LLVM = LLVM.description();
  Response.Json = json::Object{
      {"llvm", LLVM.Version},
      {"findings", std::move(Findings)},
      {"verdicts", std::move(Verdicts)},
      {"inputs", std::move(Reached)},
      {"gone", std::move(Gone)},
      {"retired", json::Array(llvm::map_range(Retired, jsonText))}};
  Response.Text += Summary.sharesText() + retiredText(Retired);
  Response.Text += SwitchedOff(LLVM, Targets).describe(Response.Json);
  Response.Text += cat(LLVM.description(), ": bugs ", Bugs, ", notices ",
                       Notices, ", oracles that held ", Held, "\n");
  conclude(Summary, O, Response);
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
  Expected<std::unique_ptr<Labeller>> Labels =
      Labeller::open(**LLVM, labelSettings(O));
  if (!Labels)
    return Labels.takeError();
  RememberingHarness Remembering(**LLVM);
  ProgressHarness Watched(Remembering);
  Watched.Task = "reading the inputs";
  Expected<std::vector<Input>> Inputs = loadInputs(withAllForms(O), O, Watched);
  if (!Inputs)
    return Inputs.takeError();

  Checker Checks(O, Watched, std::move(*Settings), **Labels);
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
