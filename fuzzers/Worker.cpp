#include "fuzzers/Worker.h"
#include "cases/Files.h"
#include "cases/Lower.h"

#include "harness/Complete.h"
#include "llvm/Support/FileSystem.h"
#include <unistd.h>

namespace miscount {

json::Value toJSON(const WorkerSettings &Settings) {
  return json::Object{{"folder", llvm::toHex(Settings.Folder)},
                      {"llvm", llvm::toHex(Settings.LLVM)},
                      {"oracles", Settings.Oracles.Only},
                      {"cluster_bytes", Settings.Oracles.ClusterBytes},
                      {"known", Settings.UsesKnownBugs}};
}

bool fromJSON(const json::Value &Value, WorkerSettings &Settings,
              json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  int ClusterBytes = 0;
  if (!Map || !Map.map("folder", Settings.Folder) ||
      !Map.map("llvm", Settings.LLVM) ||
      !Map.map("oracles", Settings.Oracles.Only) ||
      !Map.map("cluster_bytes", ClusterBytes) ||
      !Map.map("known", Settings.UsesKnownBugs))
    return false;
  // Paths go as hex, because they need not be UTF-8.
  Settings.Folder = llvm::fromHex(Settings.Folder);
  Settings.LLVM = llvm::fromHex(Settings.LLVM);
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

Worker::Worker(Target Kind) : Kind(Kind) {
  if (const char *Text = getenv(WorkerVariable))
    require(json::parse<WorkerSettings>(Text).moveInto(Settings));
  Settings.Oracles.Thorough = false;
  if (!Settings.LLVM.empty())
    require(openHarness(Settings.LLVM).moveInto(LLVM));
  else
    LLVM =
        Settings.Folder.empty() ? makeLinkedHarness() : makeRecoveringHarness();
  LLVM->TimeLimitSeconds = GeneratedCaseSeconds;
  if (Settings.UsesKnownBugs)
    require(knownBugsOf(LLVM->Major).moveInto(KnownBugs));
  if (!Settings.Folder.empty())
    require(llvm::errorCodeToError(llvm::sys::fs::openFileForWrite(
        Settings.Folder + "/current", CurrentInput)));
}

Worker::~Worker() { saveTally(); }

void Worker::saveTally() {
  LastSave = Clock::now();
  if (!Settings.Folder.empty())
    require(writeFile(Settings.Folder + "/tally.json", prettyJson(Done)));
}

void Worker::handle(const Finding &Found, const Model &Input) {
  if (const KnownBug *Bug = matchKnownBug(KnownBugs, Found)) {
    ++Done.Known[Bug->Name];
    return;
  }
  if (Settings.Folder.empty()) {
    if (Found.Kind == Finding::Notice)
      return;
    llvm::errs() << Found.signature() << ": " << Found.Message << "\n";
    abort();
  }
  // A second and third input help if the first does not reproduce.
  if (uint64_t Number = ++Saved[Found.signature()]; Number <= 3) {
    require(writeFile(cat(Settings.Folder, "/found/",
                          llvm::toHex(Found.signature()).substr(0, 200), ".",
                          Number),
                      encode(Input)));
    saveTally();
  }
}

bool Worker::run(StringRef Bytes, FeatureSink Sink) {
  Model Input = decode(Bytes, Kind);
  Input.Kind = Kind;
  if (CurrentInput >= 0) {
    std::string Stored = encode(Input);
    if (pwrite(CurrentInput, Stored.data(), Stored.size(), 0) < 0 ||
        ftruncate(CurrentInput, Stored.size()))
      require(failure("cannot write in '" + Settings.Folder + "'"));
  }
  if (Clock::now() - LastSave > std::chrono::milliseconds(500))
    saveTally();

  Session S(*LLVM);
  avoidKnownBugs(KnownBugs, S);
  Case C = complete(lower(Input, LLVM->dialect()), S);
  Expected<Evaluation> Judged = evaluate(C, S, Settings.Oracles);
  if (!Judged && S.HasAvoided) {
    llvm::consumeError(Judged.takeError());
    ++Done.Avoided;
    return false;
  }
  if (!Judged) {
    std::string Message = toString(Judged.takeError());
    llvm::erase_if(Message, [](char C) { return llvm::isDigit(C) || C < 0; });
    ++Done.Rejected[Message.substr(0, 100)];
    return false;
  }
  Done.count(*Judged);
  collectFeatures(S, *Judged, Sink);
  for (const Finding &Found : Judged->findings())
    handle(Found, Input);

  bool Died = llvm::any_of(S.history(), [](const Run &Made) {
    return !Made.finished() && Made.Seen.Ending != Observation::Rejected;
  });
  // Each recovery leaks memory and files, so a fresh worker takes over in time.
  constexpr unsigned MaxCrashes = 200;
  if (Died && LLVM->IsLinked && ++Crashes == MaxCrashes) {
    saveTally();
    _exit(0);
  }
  return !Died;
}

} // namespace miscount
