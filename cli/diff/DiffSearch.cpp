// The first half of diff: running cases through both LLVMs.
#include "cases/Lower.h"
#include "cases/TargetDefinition.h"
#include "cli/diff/Differ.h"
#include "fuzzers/generators/Generator.h"
#include "fuzzers/worker/Worker.h"
#include "harness/Complete.h"
#include "harness/tools/External.h"
#include "harness/tools/OtherBuild.h"
#include "oracles/loader/LoaderReach.h"
#include "reducers/Tidy.h"
#include "support/Archive.h"
#include "support/Forks.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

namespace fs = llvm::sys::fs;

namespace miscount {

namespace {

/// What a child says of one case.
struct Compared {
  std::string Problem;
  /// The problem lies with a tool or the machine, and not with the case.
  bool IsTrouble = false;
  size_t Lines = 0;
  std::vector<Difference> Differences;
  /// The oracles that applied on both sides.
  std::vector<std::string> Applied;

  /// Whether a loader annotated a function of a user's file, or else why not.
  bool HasBusyLoader = false;
  std::string IdleLoader;

  template <typename Archive> void fields(Archive &A) {
    A(Problem, IsTrouble, Lines, Differences, Applied, HasBusyLoader,
      IdleLoader);
  }
};

} // namespace

static Expected<std::vector<Target>> chooseTargets(const Options &O,
                                                   const Capabilities &Caps) {
  std::vector<Target> Targets;
  std::optional<Target> Wanted;
  if (!O.TargetName.empty())
    if (Error Problem = parseTarget(O.TargetName).moveInto(Wanted))
      return Problem;
  auto HasOracle = [&](Target T) {
    return O.Oracles.empty() || llvm::any_of(O.Oracles, [&](StringRef Name) {
             return llvm::is_contained(cantFail(findOracle(Name))->Targets, T);
           });
  };
  for (Target T : AllTargets)
    if (Wanted.value_or(T) == T && HasOracle(T) &&
        definitionOf(T).Obstacle(Caps).empty())
      Targets.push_back(T);
  if (Targets.empty())
    return failure(cat("LLVM ", Caps.Version, " can run no chosen target"));
  return Targets;
}

Expected<std::unique_ptr<Differ>> Differ::open(const Options &O) {
  if (O.LLVMs.empty())
    return failure("diff needs an --llvm to compare the linked LLVM with, or "
                   "two of them");
  if (O.Operands.empty() && (!O.Profile.empty() || !O.Passes.empty()))
    return failure("--profile and --passes need a file to go with");
  std::unique_ptr<Differ> Self(new Differ(O));
  if (Error Problem = oracleSettings(O).moveInto(Self->Settings))
    return Problem;
  if (Error Problem = openHarnessOrBuild(O.LLVMs[0]).moveInto(Self->A))
    return Problem;
  if (Error Problem = openHarnessOrBuild(O.LLVMs.size() > 1 ? O.LLVMs[1] : "")
                          .moveInto(Self->B))
    return Problem;
  if (Error Problem = chooseTargets(O, Self->older().capabilities())
                          .moveInto(Self->Targets))
    return Problem;
  Self->Seed =
      O.Seed ? O.Seed : llvm::sys::Process::GetRandomNumber() % 1000000 + 1;
  Self->Settings.Budget =
      O.Operands.empty() ? Effort::Sampled : Effort::Thorough;
  for (Harness *Side : {Self->A.get(), Self->B.get()}) {
    Side->TimeLimitSeconds =
        O.Operands.empty() ? GeneratedCaseSeconds : O.TimeLimitSeconds;
    // Asked once here, the list of options serves every child.
    Side->knowsOption("?");
    for (StringRef Flag : O.LLVMFlags)
      if (!Flag.starts_with("-O") &&
          !acceptsOption(*Side, FlagList::nameOf(Flag)))
        return failure(Side->description() + " has no option '" + Flag + "'");
  }

  Expected<std::vector<KnownBug>> Bugs =
      loadKnownBugs(corpusFolder() + "/bugs");
  if (!Bugs)
    return Bugs.takeError();
  for (const KnownBug &Bug : *Bugs) {
    unsigned Sides = Bug.affects(Self->A->Major) + Bug.affects(Self->B->Major);
    if (Bug.IsAvoided && Sides > 0 && O.Operands.empty())
      (Sides == 2 ? Self->Avoided : Self->AvoidedOnceSeen).push_back(Bug);
  }
  return Self;
}

Differ::Source Differ::sourceOf(const Model &M) const {
  return [this, M]() -> Expected<Input> {
    Draft Lowered = lower(M, older().capabilities());
    FlagList &Flags = Lowered.Partial.Flags;
    llvm::erase_if(Flags, [&](StringRef Flag) {
      StringRef Name = FlagList::nameOf(Flag);
      return !Flag.starts_with("-O") &&
             !(A->knowsOption(Name) && B->knowsOption(Name));
    });
    for (const std::string &Flag : O.LLVMFlags)
      Flags.set(Flag);
    Session S(older());
    avoidKnownBugs(Avoided, S);
    return Input{"a generated case", {complete(Lowered, S)}, M};
  };
}

Error Differ::addFiles(const std::string &Path, bool IsNamed,
                       std::vector<Source> &Sources) {
  if (fs::is_directory(Path) && !fs::exists(Path + "/case.json")) {
    for (const std::string &Entry : listFolder(Path))
      if (!fs::is_symlink_file(Entry) || !fs::is_directory(Entry))
        if (Error Problem = addFiles(Entry, false, Sources))
          return Problem;
    return Error::success();
  }
  Source Load = [this, Path]() -> Expected<Input> {
    // A cut would give both sides the same thresholds, and they may differ.
    Options Uncut = O;
    Uncut.WholeProfile = true;
    Expected<std::vector<Input>> Loaded = loadInputs(Path, Uncut, older());
    if (!Loaded)
      return Loaded.takeError();
    return std::move(Loaded->front());
  };
  // A case that is damaged, or needs --trust, may be the one that differs.
  if (!IsNamed && fs::is_directory(Path))
    if (Error Problem =
            (O.Trust ? loadTrustedCase : loadCase)(Path).takeError()) {
      Undecided.add(toString(std::move(Problem)));
      return Error::success();
    }
  // What a folder holds beside its cases is skipped and counted.
  if (!IsNamed) {
    Sources.push_back(std::move(Load));
    return Error::success();
  }
  Expected<Input> Loaded = Load();
  if (!Loaded)
    return Loaded.takeError();
  Sources.push_back([File = *Loaded] { return File; });
  return Error::success();
}

/// The inputs that reach new code in the linked LLVM.
Expected<std::vector<Model>> Differ::fuzzForCoverage(double Seconds) const {
  ScratchFolder Folder;
  Options Fuzzing;
  for (Target T : Targets)
    Fuzzing.Operands.push_back(nameOf(T).str());
  Fuzzing.Oracles = {"crash"};
  Fuzzing.Out = Folder.path();
  Fuzzing.Seconds = Seconds;
  Fuzzing.Seed = Seed;
  Fuzzing.FindingSeconds = 0;
  if (Error Problem = runFuzz(Fuzzing).takeError())
    return Problem;
  std::vector<Model> Corpus;
  for (Target T : Targets)
    for (const std::string &Root :
         {Folder / "corpus/", corpusFolder() + "/seeds/"})
      for (const std::string &Path : listFolder(Root + nameOf(T)))
        // These only steer the search, so it can do without one.
        if (auto Bytes = llvm::expectedToOptional(readFile(Path)))
          Corpus.push_back({T, decode(*Bytes, T).Root});
  Random Rng(Seed);
  for (Model &M : Corpus)
    std::swap(M, Rng.element(Corpus));
  return Corpus;
}

/// The sessions have judged \p C already, so this runs nothing anew.
static std::vector<std::string>
oraclesOnBothSides(const Case &C, Session &A, Session &B,
                   const OracleSettings &Settings) {
  Evaluation OnA = cantFail(evaluate(C, A, Settings)),
             OnB = cantFail(evaluate(C, B, Settings));
  std::vector<std::string> Names;
  for (auto [Ours, Theirs] : llvm::zip(OnA.Verdicts, OnB.Verdicts))
    if (Ours.second.applied() && Theirs.second.applied())
      Names.push_back(Ours.first->Name.str());
  return Names;
}

std::string Differ::compareInput(const Source &Make) const {
  Expected<Input> File = Make();
  if (!File)
    return pack(std::vector{Compared{toString(File.takeError())}});
  std::vector<Compared> Results;
  for (const Case &C : File->Cases) {
    // Each case has its own, or it would inherit the crashes of the one before.
    Session OnA(*A), OnB(*B);
    avoidKnownBugs(Avoided, OnA);
    avoidKnownBugs(Avoided, OnB);
    Compared &Result = Results.emplace_back();
    Result.Lines = Size(C).total();
    if (Error Problem =
            compare(C, OnA, OnB, Settings).moveInto(Result.Differences))
      Result.Problem = cat(File->Path, ": ", toString(std::move(Problem)));
    Result.IsTrouble = !OnA.Trouble.empty() || !OnB.Trouble.empty();
    if (Result.Problem.empty() && !Settings.Only.empty())
      Result.Applied = oraclesOnBothSides(C, OnA, OnB, Settings);
    if (!Result.Problem.empty() || O.Operands.empty() ||
        !File->Signature.empty())
      continue;
    if (LoaderReach Reach = measureLoaderReach(C, OnB); Reach.isIdle())
      Result.IdleLoader = cat(File->Path, ": ", Reach.Cause);
    else
      Result.HasBusyLoader = Reach.HasLoader;
  }
  return pack(Results);
}

void Differ::record(StringRef Answer, const Source &Make) {
  std::vector<Compared> Results = unpack<std::vector<Compared>>(Answer);
  for (auto [Index, Result] : llvm::enumerate(Results)) {
    ++(Result.Problem.empty() ? Cases : Skipped);
    if (WhySkipped.empty())
      WhySkipped = Result.Problem;
    if (Result.IsTrouble)
      Undecided.add(Result.Problem);
    Applied.insert(Result.Applied.begin(), Result.Applied.end());
    HasBusyLoader |= Result.HasBusyLoader;
    if (IdleLoader.empty())
      IdleLoader = Result.IdleLoader;
    for (const Difference &Change : Result.Differences) {
      Group &Same = Groups[Change.key()];
      if (Same.Cases++ == 0)
        llvm::errs() << "differs: " << Change.Kind << " " << Change.Signature
                     << "\n";
      Same.Largest = std::max(Same.Largest, Change.Apart.Share);
      // An example that shows much in the output is worth more than a small
      // one.
      auto Cost = [](const Difference &D, size_t Lines) {
        return std::tuple(D.Kind == "verdict", -std::round(D.Apart.Share * 4),
                          Lines);
      };
      if (!Same.Make ||
          Cost(Change, Result.Lines) < Cost(Same.Example, Same.Lines))
        Same = {Change, Make, Index, Result.Lines, Same.Cases, Same.Largest};
      for (const KnownBug &Bug : AvoidedOnceSeen)
        if (Same.Cases == 1 && !Change.Signature.empty() &&
            isSameFailure(Bug.Signatures[0], Change.Signature))
          Avoided.push_back(Bug);
    }
  }
}

void Differ::runAll(llvm::function_ref<std::optional<Source>()> Next) {
  auto ShouldStop = [&] {
    return wasInterrupted() ||
           ((O.Operands.empty() || O.HasSeconds) && seconds() >= O.Seconds);
  };
  Forks Children(O.Cores, ShouldStop);
  std::deque<Source> Started;
  while (!ShouldStop()) {
    if (std::optional<Source> Make = Children.full() ? std::nullopt : Next()) {
      Children.start([&] { return compareInput(*Make); });
      Started.push_back(std::move(*Make));
      continue;
    }
    if (Started.empty())
      return;
    if (std::optional<std::string> Answer = Children.takeOldest())
      record(*Answer, Started.front());
    else if (!ShouldStop())
      Undecided.add("");
    Started.pop_front();
  }
}

Error Differ::search() {
  std::vector<Source> Sources;
  for (const std::string &Path : O.Operands)
    if (Error Problem = addFiles(Path, true, Sources))
      return Problem;
  if (O.Operands.empty() && O.LLVMs.size() == 1) {
    Expected<std::vector<Model>> Corpus = fuzzForCoverage(O.Seconds / 4);
    if (!Corpus)
      return Corpus.takeError();
    for (const Model &M : *Corpus)
      Sources.push_back(sourceOf(M));
  }

  Random Rng(Seed);
  size_t Taken = 0;
  runAll([&]() -> std::optional<Source> {
    size_t Number = Taken++;
    if (O.MaxCases && Number >= O.MaxCases)
      return std::nullopt;
    if (Number < Sources.size())
      return Sources[Number];
    if (!O.Operands.empty())
      return std::nullopt;
    return sourceOf(generate(Targets[Number % Targets.size()], Rng));
  });
  if (Cases == 0)
    if (Error Problem = Undecided.error("comparing"))
      return Problem;
  if (Cases == 0)
    return failure("no case ran on both sides" +
                   (WhySkipped.empty() ? "" : ": " + WhySkipped));
  return Error::success();
}

} // namespace miscount
