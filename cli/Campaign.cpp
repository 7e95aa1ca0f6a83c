#include "cli/Campaign.h"
#include "cases/Files.h"
#include "cases/Lower.h"
#include "cli/FindingFolder.h"
#include "fuzzers/Worker.h"
#include "harness/Complete.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

namespace miscount {

/// Why \p LLVM cannot run \p T; empty if it can.
static StringRef obstacle(Target T, const Harness &LLVM) {
  Dialect D = LLVM.dialect();
  if (T == Target::MIRLoader && !D.FlowSensitiveProfiles)
    return "has no MIR loader";
  if (T == Target::Probes && !D.Probes)
    return "has no pseudo probes";
  if (T == Target::ThinLTO && !D.ProfileFlags)
    return "has no partial profiles";
  return "";
}

static Expected<std::vector<Target>> chooseTargets(const Options &O,
                                                   const Harness &LLVM) {
  std::vector<Target> Targets;
  for (const std::string &Name : O.Operands) {
    Expected<Target> T = parseTarget(Name);
    if (!T)
      return T.takeError();
    if (StringRef Why = obstacle(*T, LLVM); !Why.empty())
      return failure(LLVM.description() + " " + Why + ", so it cannot run " +
                     Name);
    if (!llvm::is_contained(Targets, *T))
      Targets.push_back(*T);
  }
  if (O.Operands.empty())
    llvm::copy_if(AllTargets, std::back_inserter(Targets),
                  [&](Target T) { return obstacle(T, LLVM).empty(); });
  llvm::erase_if(Targets, [&](Target T) {
    return !O.Oracles.empty() && llvm::none_of(O.Oracles, [&](StringRef Name) {
      return llvm::is_contained(cantFail(findOracle(Name))->Targets, T);
    });
  });
  if (Targets.empty())
    return failure("no chosen target has the oracle " +
                   llvm::join(O.Oracles, " or "));
  return Targets;
}

static Expected<std::string> createFolder(std::string Folder) {
  std::error_code Problem = llvm::sys::fs::create_directories(
      Folder.empty() ? "miscount-out" : Folder);
  for (unsigned Number = 1; !Problem && Folder.empty(); ++Number)
    if (std::string Next = cat("miscount-out/run-", Number);
        !llvm::sys::fs::exists(Next))
      Problem = llvm::sys::fs::create_directory(Folder = Next);
  if (!Problem && !llvm::sys::fs::is_directory(Folder))
    Problem = std::make_error_code(std::errc::not_a_directory);
  if (Problem)
    return failure("cannot create the folder '" +
                   (Folder.empty() ? "miscount-out" : Folder) +
                   "': " + Problem.message());
  return Folder;
}

Expected<std::unique_ptr<Campaign>> Campaign::open(const Options &O) {
  std::unique_ptr<Campaign> Run(new Campaign(O));
  if (Error Problem = oracleSettings(O).moveInto(Run->Settings))
    return Problem;
  if (Error Problem = openHarness(O.llvm()).moveInto(Run->LLVM))
    return Problem;
  if (Error Problem = chooseTargets(O, *Run->LLVM).moveInto(Run->Targets))
    return Problem;
  if (!O.NoKnown)
    if (Error Problem = knownBugsOf(Run->LLVM->Major).moveInto(Run->KnownBugs))
      return Problem;
  if (Error Problem = createFolder(O.Out).moveInto(Run->Folder))
    return Problem;
  Run->LLVM->TimeLimitSeconds = GeneratedCaseSeconds;
  Run->Seed =
      O.Seed ? O.Seed : llvm::sys::Process::GetRandomNumber() % 1000000 + 1;
  return Run;
}

double Campaign::seconds() const {
  return std::chrono::duration<double>(Clock::now() - Start).count();
}

uint64_t Campaign::cases() const {
  uint64_t Cases = 0;
  for (const auto &[T, Made] : ByTarget)
    Cases += Made.Done.Cases;
  return Cases;
}

bool Campaign::shouldStop() const {
  return wasInterrupted() || seconds() >= O.Seconds ||
         (O.MaxCases && cases() >= O.MaxCases) ||
         (O.StopOnBug && llvm::any_of(Findings, [](const Saved &Earlier) {
            return Earlier.Found.Kind == Finding::Bug;
          }));
}

bool Campaign::hasSaved(StringRef Signature) const {
  return llvm::any_of(Findings, [&](const Saved &Earlier) {
    return Earlier.Found.signature() == Signature;
  });
}

bool Campaign::isNew(const Finding &Found) const {
  return !matchKnownBug(KnownBugs, Found) && !hasSaved(Found.signature());
}

Error Campaign::save(const Finding &Found, const Case &C,
                     const std::optional<Model> &Source) {
  std::string Path = cat(Folder, "/findings/", folderNameOf(Found));
  llvm::sys::fs::remove_directories(Path);
  if (Error Problem = saveFinding(Found, C, Source, *LLVM, Path))
    return Problem;
  Findings.push_back({Found, Path, seconds() - std::exchange(Shrinking, 0)});
  Unconfirmed.erase(Found.signature());
  llvm::errs() << (llvm::errs().is_displayed() ? "\r\033[K" : "") << "found "
               << Found.kindName() << " " << Found.signature() << "\n";
  return Error::success();
}

Error Campaign::confirm(const Model &Input, StringRef Claim) {
  Case C;
  auto Judge = [&](const Model &M, const OracleSettings &With) {
    Session S(*LLVM);
    avoidKnownBugs(KnownBugs, S);
    C = complete(lower(M, LLVM->dialect()), S);
    return llvm::expectedToOptional(evaluate(C, S, With))
        .value_or(Evaluation());
  };
  // A worker that died says nothing of the cause, which may be any of these.
  OracleSettings Wide = Settings;
  if (!Wide.Only.empty() && !Claim.contains('/'))
    Wide.Only.insert(Wide.Only.end(), {"valid-output", "crash", "hang"});
  Evaluation Judged = Judge(Input, Wide);
  const Case Original = C;

  bool IsExplained = Judged.find(Claim);
  for (Finding Found : Judged.findings()) {
    std::string Signature = Found.signature();
    bool IsDeath = Found.Oracle == "crash" || Found.Oracle == "hang" ||
                   Found.Oracle == "valid-output";
    IsExplained |= IsDeath && !Claim.contains('/');
    if (!isNew(Found) ||
        (!O.Oracles.empty() && !llvm::is_contained(O.Oracles, Found.Oracle)))
      continue;
    // The run that dies may be another oracle's twin.
    OracleSettings Narrow = Settings;
    Narrow.Only = {Found.Oracle};
    if (IsDeath && Found.Oracle != "hang" &&
        !Judge(Input, Narrow).find(Signature))
      Narrow = Settings;

    double Met = seconds();
    Case Smallest = Original;
    Model Shrunk = Input;
    double Deadline = std::min(
        seconds() + (Found.Kind == Finding::Bug ? 10 : 2), O.Seconds + 5);
    shrinkModel(
        Input,
        [&](const Model &Candidate) {
          Evaluation Again = Judge(Candidate, Narrow);
          const Finding *Same = Again.find(Signature);
          if (!Same || !isNew(*Same))
            return false;
          std::tie(Found, Smallest, Shrunk) = std::tie(*Same, C, Candidate);
          return true;
        },
        [&] { return wasInterrupted() || seconds() > Deadline; });
    Shrinking = seconds() - Met;
    if (Error Problem = save(Found, Smallest, normalized(Shrunk)))
      return Problem;
  }
  if (IsExplained || Unconfirmed.count(Claim.str()))
    return Error::success();
  std::string Bytes = encode(Input);
  return writeFile(Unconfirmed[Claim.str()] =
                       cat(Folder, "/unconfirmed/",
                           llvm::utohexstr(llvm::xxh3_64bits(Bytes), true)),
                   Bytes);
}

Expected<Outcome> runFuzz(const Options &O) {
  Expected<std::unique_ptr<Campaign>> Run = Campaign::open(O);
  if (!Run)
    return Run.takeError();
  catchInterrupts();
  if (Error Problem = O.Generator == "csmith" ? fuzzWithCsmith(**Run)
                                              : fuzzWithWorkers(**Run))
    return Problem;
  return (*Run)->summarize();
}

} // namespace miscount
