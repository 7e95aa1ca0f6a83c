#include "cli/campaign/Campaign.h"
#include "cases/TargetDefinition.h"
#include "cli/reduce/Reproducer.h"
#include "fuzzers/worker/Worker.h"
#include "llvm/Support/Process.h"
#include <csignal>

namespace miscount {

static Expected<std::vector<Target>> chooseTargets(const Options &O,
                                                   const Harness &LLVM) {
  std::vector<Target> Targets;
  for (const std::string &Name : O.Operands) {
    Expected<Target> T = parseTarget(Name);
    if (!T)
      return T.takeError();
    if (StringRef Why = definitionOf(*T).Obstacle(LLVM.dialect()); !Why.empty())
      return failure(LLVM.description() + " " + Why + ", so it cannot run " +
                     Name);
    if (!llvm::is_contained(Targets, *T))
      Targets.push_back(*T);
  }
  if (O.Operands.empty())
    llvm::copy_if(AllTargets, std::back_inserter(Targets), [&](Target T) {
      return definitionOf(T).Obstacle(LLVM.dialect()).empty();
    });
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

Expected<std::unique_ptr<Campaign>> Campaign::open(const Options &O) {
  std::unique_ptr<Campaign> Run(new Campaign(O));
  if (Error Problem = oracleSettings(O).moveInto(Run->Settings))
    return Problem;
  if (Error Problem = openHarness(O.llvm()).moveInto(Run->LLVM))
    return Problem;
  if (Error Problem = chooseTargets(O, *Run->LLVM).moveInto(Run->Targets))
    return Problem;
  if (!O.NoKnown)
    if (Error Problem = knownBugsOf(Run->LLVM->Major, O.KnownFolders)
                            .moveInto(Run->KnownBugs))
      return Problem;
  if (Error Problem = outputFolder(O.Out, "run").moveInto(Run->Folder))
    return Problem;
  if (Error Problem = FolderLock::take(Run->Folder).moveInto(Run->Lock))
    return Problem;
  if (Error Problem = CampaignRecord::load(Run->Folder).moveInto(Run->Earlier))
    return Problem;
  Run->Record = Run->Earlier;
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
  for (const auto &[Name, Made] : ByTarget)
    Cases += Made.Done.Cases;
  return Cases;
}

bool Campaign::shouldStop() const {
  return wasInterrupted() || seconds() >= O.Seconds ||
         (O.MaxCases && cases() >= O.MaxCases) || (O.StopOnBug && HasNewBug);
}

Error Campaign::checkpoint() {
  LastSaved = seconds();
  Record.LLVM = LLVM->description();
  Record.Seconds = Earlier.Seconds + LastSaved;
  Record.ByTarget = Earlier.ByTarget;
  for (const auto &[Name, Made] : ByTarget)
    Record.ByTarget[Name].add(Made);
  Record.addMoment(MemoryMB);
  return Record.save(Folder);
}

Error Campaign::tick() {
  showProgress();
  return seconds() - LastSaved < std::clamp(seconds() / 30, 1.0, 10.0)
             ? Error::success()
             : checkpoint();
}

Expected<Outcome> runFuzz(const Options &O) {
  // A limit on the size of files is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  std::unique_ptr<Campaign> Run;
  if (Error Problem = Campaign::open(O).moveInto(Run))
    return Problem;
  catchInterrupts();
  Run->resume();
  Error Problem =
      O.Generator == "csmith" ? fuzzWithCsmith(*Run) : fuzzWithWorkers(*Run);
  if (Problem && !Run->cases())
    return Problem;
  Run->Lock->freeReserve();
  if (Problem)
    llvm::consumeError(Run->checkpoint());
  else
    Problem = Run->checkpoint();
  // What was found before a failure is still worth telling.
  Outcome Said = Run->summarize();
  reportError(std::move(Problem), Said);
  return Said;
}

} // namespace miscount
