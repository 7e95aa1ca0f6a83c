#include "cases/CaseFiles.h"
#include "cli/FindingFolder.h"
#include "cli/UndecidedTests.h"
#include "cli/inputs/Inputs.h"
#include "cli/reduce/Reproducer.h"
#include "harness/tools/Script.h"
#include "reducers/Focus.h"
#include "reducers/ReduceByScript.h"
#include "reducers/ShrinkModel.h"
#include "reducers/Tidy.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;

namespace miscount {

namespace {

/// Shows how far a search is, and saves its best case in case it is killed.
class Progress {
public:
  explicit Progress(StringRef Out) : Out(Out) {}

  SearchSettings settings(const Options &O) {
    return {O.Cores, wasInterrupted, [this](const Search &S) { update(S); },
            [this](StringRef Reason) { Undecided.add(Reason); }};
  }
  double seconds() const {
    return std::chrono::duration<double>(Clock::now() - Start).count();
  }
  /// To be called once the result is on disk.
  void addTo(Outcome &Response, const Case &Original, double Seconds) const;

private:
  void update(const Search &S);

  void saveBest(const Case &Best);
  void removeBest() const;

  std::string Out;
  /// Where the best case is, in a folder that this run has made.
  std::string Folder;
  UndecidedTests Undecided;
  Clock::time_point Start = Clock::now();
  double LastShown = 0;
  size_t Tests = 0;
};

} // namespace

void Progress::saveBest(const Case &Best) {
  // An existing folder may be the user's, or hold this very run's input.
  for (unsigned Number = 1; Folder.empty(); ++Number)
    if (std::string Next =
            cat(Out, "/best-so-far", Number > 1 ? cat("-", Number) : "");
        fs::create_directory(Next, /*IgnoreExisting=*/false) !=
        std::errc::file_exists)
      Folder = Next;
  // The search can go on, and may yet find room for its result.
  if (Error Problem = saveCase(Best, Folder))
    llvm::errs() << "miscount: warning: " << toString(std::move(Problem))
                 << "\n";
}

void Progress::removeBest() const {
  if (Folder.empty())
    return;
  for (const std::string &Path : listFolder(Folder))
    if (isFileOfCase(llvm::sys::path::filename(Path)))
      fs::remove(Path);
  fs::remove(Folder);
}

void Progress::update(const Search &S) {
  ++Tests;
  bool IsTerminal = llvm::errs().is_displayed();
  if (seconds() - LastShown < (IsTerminal ? 0.5 : 2))
    return;
  LastShown = seconds();
  saveBest(S.best());
  llvm::errs() << cat(unsigned(LastShown), " s, ", Tests,
                      " tests: ", Size(S.best()).text(), " (", S.Step, ")",
                      IsTerminal ? "\033[K\r" : "\n");
}

void Progress::addTo(Outcome &Response, const Case &Original,
                     double Seconds) const {
  removeBest();
  if (llvm::errs().is_displayed())
    llvm::errs() << "\033[K";
  Response.Text += cat(wasInterrupted() ? "interrupted" : "reduced", " from ",
                       Size(Original).text(), " after ", Tests, " tests in ",
                       unsigned(Seconds + 0.5), " s\n");
  Response.Json["tests"] = Tests;
  Response.Json["seconds"] = Seconds;
  Response.Json["interrupted"] = wasInterrupted();
  reportError(Undecided.error("reducing"), Response);
}

/// The release that a finding was made with, unless that was the linked one.
static std::string releaseOfFinding(StringRef Path) {
  // Other inputs have none, and loadInputs() reports a damaged finding.
  return llvm::expectedToOptional(loadFinding(Path))
      .value_or(StoredFinding())
      .release();
}

/// The failure that is asked for, or else a bug, or else a notice. A new one
/// comes before a known one.
static Expected<Failure> chooseFailure(const Input &File, const Options &O,
                                       Harness &LLVM, Labeller &Labels,
                                       const OracleSettings &Oracles) {
  StringRef Wanted = !O.Signature.empty() ? StringRef(O.Signature)
                     : O.Oracles.empty()  ? StringRef(File.Signature)
                                          : "";
  std::vector<Failure> Failures;
  for (const Case &C : File.Cases) {
    Session S(LLVM);
    Expected<Evaluation> Eval = evaluateFor(Wanted, C, S, Oracles);
    // Only the first target has to run: IR for any machine can be loaded.
    if (!Eval && (&C == File.Cases.data() || !S.Trouble.empty()))
      return failure(File.Path + ": " + toString(Eval.takeError()));
    CaseLabeller OfCase(Labels, C, Oracles);
    std::optional<Failure> Best;
    bool IsNew = false;
    llvm::expectedToOptional(std::move(Eval))
        .value_or(Evaluation())
        .forEachFinding([&](const Finding &Found) {
          if (llvm::none_of(Failures, [&](const Failure &Earlier) {
                return Earlier.Found.signature() == Found.signature();
              }))
            Failures.push_back({Found, C, File.Source});
          if (IsNew || (!Wanted.empty() && Found.signature() != Wanted))
            return;
          Label Given = OfCase.label(Found);
          IsNew = Given.isNew() && Given.Kind == Finding::Bug;
          if (IsNew ||
              (!Best && (Found.Kind == Finding::Bug || !Wanted.empty())))
            Best = {IsNew ? Given.applyTo(Found) : Found, C, File.Source};
        });
    if (Best)
      return *Best;
  }
  std::string Others;
  for (const Failure &Other : Failures) {
    if (Wanted.empty() || isSameFailure(Wanted, Other.Found.signature()))
      return Other;
    Others +=
        cat(Others.empty() ? "; it shows " : ", ", Other.Found.signature());
  }
  // Other inputs have no release, and loadInputs() reports a damaged finding.
  if (auto Stored = llvm::expectedToOptional(loadFinding(File.Path));
      Stored && Stored->predates(LLVM) && Wanted == File.Signature)
    Others += cat(". It was found on LLVM ", Stored->Version, ", where --llvm ",
                  leadingNumber(Stored->Version), " reduces it");
  return failure(cat("there is nothing to reduce: '", File.Path, "' shows no ",
                     Wanted.empty() ? "failure" : Wanted, " on ",
                     LLVM.description(), Others));
}

/// The bug that \p File is about: the one that was named, or whose folder it
/// is.
static std::optional<KnownBug> bugOf(const Input &File, const Options &O) {
  if (File.Bug || !O.Signature.empty() || !O.Oracles.empty() ||
      !fs::exists(File.Path + "/bug.json"))
    return File.Bug;
  // An entry that cannot be read leaves a case like any other.
  auto Entry =
      llvm::expectedToOptional(loadKnownBugs(StringRef(File.Path).rtrim('/')));
  return Entry ? std::optional(Entry->front()) : std::nullopt;
}

/// Makes \p Bug the first of \p KnownBugs, so that the reduction keeps to it.
static Expected<Failure> failureOfBug(KnownBug Bug, const Input &File,
                                      Harness &LLVM,
                                      const OracleSettings &Oracles,
                                      std::vector<KnownBug> &KnownBugs) {
  Replay Shown = Replayer{LLVM, Oracles, KnownBugs, &Bug}.replay(
      File.Cases, Bug.mainSignature());
  if (Shown.State != Replay::Fails)
    return failure(cat("there is nothing to reduce: ", Bug.formName(),
                       " does not show on ", LLVM.description(),
                       Shown.Reason.empty() ? "" : ": ", Shown.Reason));
  if (!KnownBugs.empty())
    Bug.LLVM = KnownBugs[0].LLVM;
  KnownBugs.insert(KnownBugs.begin(), std::move(Bug));
  return Failure{*Shown.Found, File.Cases[0], File.Source};
}

static Expected<Outcome> reduceFinding(const Input &File, const Options &O,
                                       Harness &LLVM) {
  Expected<OracleSettings> Oracles = oracleSettings(O);
  if (!Oracles)
    return Oracles.takeError();
  std::unique_ptr<Labeller> Labels;
  if (Error Problem = Labeller::open(LLVM, labelSettings(O)).moveInto(Labels))
    return Problem;
  std::optional<KnownBug> Bug = bugOf(File, O);
  // A saved finding says where it is, so not even its first test needs all of
  // it.
  Input Focused = File;
  auto Stored = llvm::expectedToOptional(loadFinding(File.Path));
  bool IsAsSaved = !Bug && Stored && O.Signature.empty() && O.Oracles.empty();
  auto Focus = [&](const Finding &Found, const Case &C) {
    std::optional<Case> Cut =
        File.Source ? std::nullopt : focusOn(Found, C, LLVM, *Oracles);
    if (Cut) {
      Focused.Cases = {std::move(*Cut)};
      Focused.Signature = Found.signature();
    }
    return Cut.has_value();
  };
  if (IsAsSaved)
    Focus(Stored->Found, File.Cases[0]);
  Expected<Failure> Start =
      Bug ? failureOfBug(*Bug, File, LLVM, *Oracles, Labels->Bugs)
          : chooseFailure(Focused, O, LLVM, *Labels, *Oracles);
  if (!Start)
    return Start.takeError();
  const Case Whole = IsAsSaved ? File.Cases[0] : Start->C;
  if (!Bug && !IsAsSaved && Focus(Start->Found, Whole)) {
    Options ForIt = O;
    ForIt.Signature = Focused.Signature;
    if (Error Problem = chooseFailure(Focused, ForIt, LLVM, *Labels, *Oracles)
                            .moveInto(*Start))
      return Problem;
  }
  std::unique_ptr<Harness> Good;
  if (!O.Good.empty()) {
    if (Error Problem = openHarness(O.Good).moveInto(Good))
      return Problem;
    Replay OnGood = replayOn(*Good, Start->C, Start->Found, *Oracles);
    if (OnGood.State == Replay::Fails)
      return failure(Start->Found.Oracle + " does not hold on " +
                     Good->description() + " either");
    if (OnGood.State == Replay::CannotTell)
      return failure("cannot tell whether " + Start->Found.Oracle +
                     " holds on " + Good->description() + ": " + OnGood.Reason);
  }
  Expected<std::string> Folder = outputFolder(O.Out, "reduced");
  if (!Folder)
    return Folder.takeError();

  catchInterrupts();
  Progress Meter(*Folder);
  Failure Reduced = FindingReducer{LLVM, Good.get(), *Oracles, Labels.get(),
                                   Meter.settings(O)}
                        .reduce(*Start);
  double Seconds = Meter.seconds();
  Expected<Outcome> Response =
      writeReproducer(Reduced, originOf(File.Path), LLVM, O, *Folder,
                      !O.NoBisect && !wasInterrupted());
  if (Response)
    Meter.addTo(*Response, Whole, Seconds);
  return Response;
}

static Expected<Outcome> reduceByScript(const Input &File, const Options &O,
                                        Harness &LLVM) {
  const Case &Start = File.Cases[0];
  llvm::SmallString<128> Script(O.Test);
  fs::make_absolute(Script);
  if (!fs::can_execute(Script))
    return failure("'" + O.Test + "' is not an executable file");
  if (Start.Modules.size() != 1)
    return failure("--test takes one module");
  Expected<std::string> Folder = outputFolder(O.Out, "reduced");
  if (!Folder)
    return Folder.takeError();
  StringRef Extension = Start.IsMIR ? ".mir" : ".ll";
  std::string ModulePath = cat(*Folder, "/reproducer", Extension);
  std::string ProfilePath = *Folder + "/reproducer.prof";
  if (fs::equivalent(ModulePath, File.Path) ||
      fs::equivalent(ProfilePath, O.Profile))
    return failure("the result would replace the input; name another --out");

  catchInterrupts();
  Progress Meter(*Folder);
  ScriptReducer Reducer{LLVM, Script.str().str(),
                        cat(llvm::sys::path::stem(File.Path), Extension),
                        Start.Profile.empty() ? ""
                        : O.Profile.empty()
                            ? "input.prof"
                            : llvm::sys::path::filename(O.Profile).str(),
                        Meter.settings(O)};
  Expected<Case> Reduced = Reducer.reduce(Start);
  if (!Reduced)
    return Reduced.takeError();
  Expected<std::string> Profile = encodedProfile(*Reduced, LLVM);
  if (!Profile)
    return Profile.takeError();

  std::string Report =
      cat("# Reduced with ", llvm::sys::path::filename(Script),
          "\n\n## Command\n\n",
          fenced(cat(shellQuote(O.Test), " reproducer", Extension,
                     Profile->empty() ? "" : " reproducer.prof"),
                 "sh"),
          "\n## reproducer", Extension, "\n\n",
          fenced(Reduced->Modules[0], "llvm"));
  if (!Profile->empty() && !isBinaryProfile(Reduced->Profile))
    Report += "\n## reproducer.prof\n\n" + fenced(Reduced->Profile);
  for (const auto &[Path, Contents] :
       {std::pair(ModulePath, Reduced->Modules[0]),
        {ProfilePath, *Profile},
        {*Folder + "/report.md", Report}})
    if (Error Problem =
            Contents.empty() ? Error::success() : writeFile(Path, Contents))
      return Problem;

  Size Final(*Reduced);
  Outcome Response{NoBug, cat(ModulePath, ": ", Final.text(), "\n"),
                   json::Object{{"reproducer", jsonText(ModulePath)},
                                {"ir_lines", Final.IRLines},
                                {"profile_lines", Final.ProfileLines}}};
  if (!Profile->empty())
    Response.Json["profile"] = jsonText(ProfilePath);
  Meter.addTo(Response, Start, Meter.seconds());
  return Response;
}

Expected<Outcome> runReduce(const Options &O) {
  if (!O.Signature.empty())
    if (Error Problem = checkSignature(O.Signature))
      return Problem;
  Expected<std::unique_ptr<Harness>> LLVM =
      openHarness(O.LLVMs.empty() ? releaseOfFinding(O.Operands[0]) : O.llvm());
  if (!LLVM)
    return LLVM.takeError();
  (*LLVM)->TimeLimitSeconds = O.TimeLimitSeconds;
  Expected<std::vector<Input>> Inputs = loadInputs(O.Operands, O, **LLVM);
  if (!Inputs)
    return Inputs.takeError();
  if (Inputs->size() > 1)
    return failure("reduce takes one file, or with --target thinlto the "
                   "modules of one link");
  return (O.Test.empty() ? reduceFinding : reduceByScript)(Inputs->front(), O,
                                                           **LLVM);
}

} // namespace miscount
