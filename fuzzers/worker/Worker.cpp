#include "fuzzers/worker/Worker.h"
#include "BuildConfig.h"
#include "fuzzers/worker/Abort.h"
#include "fuzzers/worker/Pending.h"
#include "harness/Fixed.h"
#include "harness/Toolchains.h"
#include "harness/tools/Plugins.h"
#include "support/Files.h"
#include "support/Messages.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>

namespace miscount {

/// A second and third input help if the first does not reproduce.
static constexpr unsigned InputsForSignature = 3;

// Paths go as hex, because they need not be UTF-8.
json::Value toJSON(const WorkerSettings &Settings) {
  auto Hex = [](ArrayRef<std::string> Paths) {
    return json::Array(llvm::map_range(
        Paths, [](StringRef Path) { return llvm::toHex(Path); }));
  };
  return json::Object{{"folder", llvm::toHex(Settings.Folder)},
                      {"pending", llvm::toHex(Settings.Pending)},
                      {"known_inputs", llvm::toHex(Settings.KnownInputs)},
                      {"llvm", llvm::toHex(Settings.LLVM)},
                      {"oracles", Settings.Oracles.Only},
                      {"cluster_bytes", Settings.Oracles.ClusterBytes},
                      {"known", Settings.Labels.UsesKnownBugs},
                      {"known_folders", Hex(Settings.Labels.KnownFolders)},
                      {"baseline", llvm::toHex(Settings.Labels.Baseline)},
                      {"corpora", Hex(Settings.Corpora)},
                      {"flags", Hex(Settings.Setup.Flags)},
                      {"passes", llvm::toHex(Settings.Setup.Passes)},
                      {"seeds", Hex(Settings.Setup.SeedFolders)},
                      {"tests", llvm::toHex(Settings.Setup.TestList)},
                      {"fatal", Settings.FatalInputs},
                      {"owner", Settings.Owner}};
}

bool fromJSON(const json::Value &Value, WorkerSettings &Settings,
              json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  int ClusterBytes = 0;
  if (!Map || !Map.map("folder", Settings.Folder) ||
      !Map.map("pending", Settings.Pending) ||
      !Map.map("known_inputs", Settings.KnownInputs) ||
      !Map.map("llvm", Settings.LLVM) ||
      !Map.map("oracles", Settings.Oracles.Only) ||
      !Map.map("cluster_bytes", ClusterBytes) ||
      !Map.map("known", Settings.Labels.UsesKnownBugs) ||
      !Map.map("known_folders", Settings.Labels.KnownFolders) ||
      !Map.mapOptional("baseline", Settings.Labels.Baseline) ||
      !Map.mapOptional("corpora", Settings.Corpora) ||
      !Map.mapOptional<std::vector<std::string>>("flags",
                                                 Settings.Setup.Flags) ||
      !Map.mapOptional("passes", Settings.Setup.Passes) ||
      !Map.mapOptional("seeds", Settings.Setup.SeedFolders) ||
      !Map.mapOptional("tests", Settings.Setup.TestList) ||
      !Map.map("fatal", Settings.FatalInputs) ||
      !Map.map("owner", Settings.Owner))
    return false;
  for (std::string *Hex :
       {&Settings.Folder, &Settings.Pending, &Settings.KnownInputs,
        &Settings.LLVM, &Settings.Setup.Passes, &Settings.Setup.TestList,
        &Settings.Labels.Baseline})
    *Hex = llvm::fromHex(*Hex);
  for (std::string &Hex : llvm::concat<std::string>(
           Settings.Labels.KnownFolders, Settings.Corpora, Settings.Setup.Flags,
           Settings.Setup.SeedFolders))
    Hex = llvm::fromHex(Hex);
  Settings.Oracles.ClusterBytes = ClusterBytes;
  return true;
}

/// Engines take exit() for a crash of the input, so errors leave by _exit().
static void require(Error Problem) {
  if (!Problem)
    return;
  llvm::errs() << "miscount: error: " << toString(std::move(Problem)) << "\n";
  _exit(2);
}

Target targetOfProgram(StringRef Program) {
  return llvm::ExitOnError("run this as fuzz-TARGET: ",
                           2)(parseTarget(Program.rsplit("fuzz-").second));
}

Worker::Worker(Target Kind) : Kind(Kind) {
  // The next file that we open would take the place of a closed stream.
  llvm::sys::Process::FixupStandardFileDescriptors();
  if (const char *Text = getenv(WorkerVariable))
    require(json::parse<WorkerSettings>(Text).moveInto(Settings));
  Settings.Oracles.Budget = Effort::Sampled;
  if (Settings.LLVM.empty())
    LLVM = withToolsForPlugins(makeRecoveringHarness(isFixedProgram()));
  else
    require(openHarness(Settings.LLVM, Isolation::AfterDeath).moveInto(LLVM));
  require(Settings.Setup.loadSeeds());
  if ((!LLVM->IsLinked || hasPlugin(Settings.Setup.Flags)) &&
      MISCOUNT_RECOMPILED_FILES > 0)
    require(Guide::create(*LLVM, Settings.Corpora).moveInto(ForCoverage));
  LLVM->TimeLimitSeconds = GeneratedCaseSeconds;
  Settings.Labels.IsForGeneratedCases = !Settings.Setup.hasSeeds();
  require(Labeller::open(*LLVM, Settings.Labels).moveInto(Labels));
  if (!Settings.Folder.empty())
    takeOver();
}

Worker::~Worker() {
  saveTally();
  // Outside a campaign, only the engine's log can show what was checked.
  if (Settings.Folder.empty())
    llvm::errs() << "miscount: " << Done.Cases
                 << " cases; applied: " << Done.rates(", ") << "\n";
}

/// An engine may replace a process by itself, in the same folder.
void Worker::takeOver() {
  Done = loadTally(Settings.Folder).value_or(Tally());
  require(addLastInput(Settings.Pending, Settings.Folder, WorkerEnded)
              .moveInto(Settings.FatalInputs.emplace_back()));
  std::string Path = Settings.Folder + "/current";
  if (auto Problem = llvm::sys::fs::openFileForWrite(Path, CurrentInput))
    require(failure("cannot write '" + Path + "': " + Problem.message()));
}

void Worker::setCurrent(StringRef Bytes) {
  if (CurrentInput >= 0 &&
      (Bytes.empty() ? ftruncate(CurrentInput, 0)
                     : pwrite(CurrentInput, Bytes.data(), Bytes.size(), 0)) < 0)
    require(failure("cannot write in '" + Settings.Folder +
                    "': " + strerror(errno)));
}

void Worker::saveTally() {
  LastSave = Clock::now();
  if (Settings.Folder.empty())
    return;
  // Not every engine takes its children along when it is killed.
  if (kill(Settings.Owner, 0))
    _exit(0);
  rusage Usage{};
  getrusage(RUSAGE_SELF, &Usage);
  Done.PeakMB = std::max<uint64_t>(Done.PeakMB, Usage.ru_maxrss / 1024);
  require(writeFile(Settings.Folder + "/tally.json", prettyJson(Done)));
}

Label Worker::label(const Finding &Found, const Case &C, CaseLabeller &OfCase) {
  Label Shape = Labels->byShape(Found);
  // The campaign has enough inputs of that signature.
  if (Shape.isNew() && Saved[Found.signature()] >= InputsForSignature)
    return Shape;
  if (Labels->isChanged(C) || (Shape.isNew() && !Found.IsUnproven))
    return OfCase.label(Found);
  // On a release, a shape is enough to pass. A try with the fixes costs as much
  // as dozens of cases, and one on the stock tools as much as a case, so only a
  // sample gets them.
  uint64_t Alike = ++Met[cat(Shape.Name, " ", Found.signature())];
  uint64_t OfEntry = ++Met[Shape.Name];
  // The seeds alone meet a hundred known bugs, so a try may have to wait.
  auto Start = Clock::now();
  bool HasTime = Labelling < (Start - Started) / 4 + std::chrono::seconds(1);
  bool TriesFixes = HasTime && OfEntry >= NextTry[Shape.Name];
  bool IsSampled =
      Found.IsUnproven
          ? Alike <= 2 || Alike % 32 == 0
          : Alike == 1 || (HasTime && (Alike <= 64 || Alike % 8 == 0));
  if (Settings.Folder.empty() || !(TriesFixes || IsSampled))
    return Shape;
  if (TriesFixes)
    NextTry[Shape.Name] = 2 * OfEntry;
  Label Given = OfCase.label(Found, TriesFixes);
  Labelling += Clock::now() - Start;
  return Given;
}

void Worker::handle(const Finding &Found, const Label &Given, const Case &C,
                    const Model &Input) {
  // It is counted as undecided, and mostly follows from an earlier estimate.
  if (Found.IsUnproven && Given.Kind == Finding::Notice)
    return;
  if (!Given.isNew()) {
    if (Done.count(Given) <= InputsForKnownBug && !Settings.Folder.empty())
      if (std::string Path = pathForKnownInput(Settings.KnownInputs, Given.Name,
                                               encode(Input));
          !Path.empty())
        require(Settings.Setup.empty() ? writeFile(Path, encode(Input))
                                       : saveCase(C, Path));
  } else if (Settings.Folder.empty()) {
    if (Given.Kind == Finding::Bug)
      abortFor(Given.applyTo(Found));
  } else if (++Saved[Found.signature()] <= InputsForSignature) {
    require(addPending(Settings.Pending, Found.signature(), encode(Input),
                       Given.Kind == Finding::Notice));
    saveTally();
  }
}

bool Worker::judge(const Model &Input, FeatureSink Sink) {
  Session S(*LLVM);
  avoidKnownBugs(Labels->Bugs, S);
  std::optional<Case> Made = Settings.Setup.caseOf(Input, S);
  if (!Made)
    return false;
  const Case &C = *Made;
  Expected<Evaluation> Eval = evaluate(C, S, Settings.Oracles);
  if (!S.Trouble.empty())
    require(Eval.takeError());
  if (!Eval && S.HasAvoided) {
    llvm::consumeError(Eval.takeError());
    ++Done.Avoided;
    return false;
  }
  if (!Eval) {
    ++Done.Rejected[kindOfMessage(toString(Eval.takeError()))];
    return false;
  }
  Done.count(Kind, *Eval, Settings.Oracles.Only);
  collectFeatures(S, *Eval, Sink);
  CaseLabeller OfCase(*Labels, C, Settings.Oracles, &S);
  Eval->forEachFinding([&](const Finding &Found) {
    handle(Found, label(Found, C, OfCase), C, Input);
  });

  Crashes += S.hasDeath() && LLVM->IsLinked;
  return !S.hasDeath();
}

bool Worker::run(StringRef Bytes, FeatureSink Sink) {
  Model Input = decode(Bytes, Kind);
  Input.Kind = Kind;
  std::string Stored = encode(Input);
  if (llvm::is_contained(Settings.FatalInputs, inputName(Stored)))
    return false;
  setCurrent(Stored);
  bool IsWorthKeeping = judge(Input, Sink);
  if (IsWorthKeeping && ForCoverage)
    Crashes += ForCoverage->run(Bytes, Input, Settings.Setup);
  setCurrent("");

  // Each recovery leaks memory and files, so a fresh worker takes over in time.
  constexpr unsigned MaxCrashes = 200;
  if (Crashes == MaxCrashes && !Settings.Folder.empty()) {
    saveTally();
    _exit(0);
  }
  if (Clock::now() - LastSave > std::chrono::milliseconds(500))
    saveTally();
  return IsWorthKeeping;
}

} // namespace miscount
