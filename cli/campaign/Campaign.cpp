#include "cli/campaign/Campaign.h"
#include "cases/TargetDefinition.h"
#include "cli/reduce/Reproducer.h"
#include "fuzzers/worker/Worker.h"
#include "verdicts/SwitchedOff.h"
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
    if (StringRef Why = definitionOf(*T).Obstacle(LLVM.capabilities());
        !Why.empty())
      return failure(LLVM.description() + " " + Why + ", so it cannot run " +
                     Name);
    if (!llvm::is_contained(Targets, *T))
      Targets.push_back(*T);
  }
  if (O.Operands.empty())
    llvm::copy_if(AllTargets, std::back_inserter(Targets), [&](Target T) {
      StringRef Why = definitionOf(T).Obstacle(LLVM.capabilities());
      if (!Why.empty())
        llvm::errs() << "miscount: " << nameOf(T)
                     << " is left out, as this LLVM " << Why << "\n";
      return Why.empty();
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
  std::unique_ptr<Campaign> Fuzzing(new Campaign(O));
  if (Error Problem = oracleSettings(O).moveInto(Fuzzing->Settings))
    return Problem;
  if (Error Problem = openHarness(O.llvm()).moveInto(Fuzzing->LLVM))
    return Problem;
  Fuzzing->LLVM->TimeLimitSeconds = GeneratedCaseSeconds;
  if (Error Problem =
          chooseTargets(O, *Fuzzing->LLVM).moveInto(Fuzzing->Targets))
    return Problem;
  if (Error Problem = Fuzzing->adoptCompiler())
    return Problem;
  LabelSettings ForLabels = labelSettings(O);
  ForLabels.IsForGeneratedCases = O.SeedFolders.empty();
  if (Error Problem =
          Labeller::open(*Fuzzing->LLVM, ForLabels).moveInto(Fuzzing->Labels))
    return Problem;
  Fuzzing->Labels->prepareBaseline();
  if (Error Problem = outputFolder(O.Out, "run").moveInto(Fuzzing->Folder))
    return Problem;
  if (Error Problem = FolderLock::take(Fuzzing->Folder).moveInto(Fuzzing->Lock))
    return Problem;
  if (Error Problem =
          CampaignRecord::load(Fuzzing->Folder).moveInto(Fuzzing->Earlier))
    return Problem;
  if (Error Problem = Fuzzing->adoptSeeds())
    return Problem;
  Fuzzing->Record = Fuzzing->Earlier;
  Fuzzing->Seed =
      O.Seed ? O.Seed : llvm::sys::Process::GetRandomNumber() % 1000000 + 1;
  return Fuzzing;
}

double Campaign::seconds() const {
  return std::chrono::duration<double>(Clock::now() - Start).count();
}

uint64_t Campaign::cases() const {
  uint64_t Cases = 0;
  for (const auto &[Name, Progress] : ByTarget)
    Cases += Progress.Done.Cases;
  return Cases;
}

bool Campaign::hasTried(Target T) const {
  constexpr uint64_t ManyRejections = 20, ManyCases = 50;
  auto Entry = ByTarget.find(nameOf(T).str());
  if (Entry == ByTarget.end())
    return false;
  const Tally &Done = Entry->second.Done;
  return Done.Cases ? Done.Cases >= ManyCases || Done.Checks.gaps().empty() ||
                          SwitchedOff(*LLVM, T).covers(definitionOf(T).Judges)
                    : Done.rejections() >= ManyRejections;
}

bool Campaign::shouldStop() const {
  // However short the time, a run that ends by it has checked each target.
  bool TriedAll = llvm::all_of(Targets, [&](Target T) { return hasTried(T); });
  return wasInterrupted() ||
         seconds() >=
             O.Seconds + (TriedAll || HasNewBug ? 0 : FirstCaseSeconds) ||
         (O.MaxCases && cases() >= O.MaxCases) || (O.StopOnBug && HasNewBug);
}

void Campaign::noteUnchecked() {
  std::vector<std::string> &Unchecked = Record.Unchecked;
  llvm::append_range(Unchecked, UnusableSeeds);
  Tally All;
  for (Target T : Targets) {
    auto Entry = ByTarget.find(nameOf(T).str());
    Tally Done = Entry == ByTarget.end() ? Tally() : Entry->second.Done;
    All.add(Done);
    if (!Done.Cases && !Done.Rejected.empty())
      Unchecked.push_back(cat("LLVM refused every case of ", nameOf(T), ": ",
                              Done.Rejected.begin()->first));
    // A run that was told to stop early need not have come to every target.
    else if (!Done.Cases && !wasInterrupted() && !HasNewBug &&
             !(O.MaxCases && cases() >= O.MaxCases))
      Unchecked.push_back(
          cat("no case of ", nameOf(T), " was checked in the time"));
  }
  if (!All.Cases && Unchecked.empty())
    Unchecked.push_back("the run ended before any case was checked");
  SwitchedOff Lost(*LLVM, Targets);
  Lost.addDemands(O.Oracles, All.Checks);
  // An old release is not to blame for a target that the user did not name.
  for (Topic Kind : allTopics())
    if (O.Operands.empty() && Targets.size() > 1 && Lost.covers(Kind))
      All.Checks.demand(nameOf(Kind), true, "");
  if (!HasNewBug)
    llvm::append_range(Unchecked, All.Checks.gaps());
}

Error Campaign::checkpoint() {
  LastSaved = seconds();
  Record.LLVM = LLVM->description();
  Record.Seconds = Earlier.Seconds + LastSaved;
  Record.ByTarget = Earlier.ByTarget;
  for (const auto &[Name, Progress] : ByTarget)
    Record.ByTarget[Name].add(Progress);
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
  std::unique_ptr<Campaign> Fuzzing;
  if (Error Problem = Campaign::open(O).moveInto(Fuzzing))
    return Problem;
  catchInterrupts();
  Fuzzing->resume();
  Error Problem = O.Generator == "csmith" ? fuzzWithCsmith(*Fuzzing)
                                          : fuzzWithWorkers(*Fuzzing);
  Fuzzing->Lock->freeReserve();
  // A report on this folder must not be greener than the run was.
  if (Problem)
    Problem = handleErrors(std::move(Problem),
                           [&](std::unique_ptr<llvm::ErrorInfoBase> Cause) {
                             Fuzzing->Record.Unchecked.push_back(
                                 "the run failed: " + Cause->message());
                             return Error(std::move(Cause));
                           });
  else
    Fuzzing->noteUnchecked();
  bool HasFailed = bool(Problem);
  Problem = llvm::joinErrors(std::move(Problem), Fuzzing->checkpoint());
  if (HasFailed && !Fuzzing->cases())
    return Problem;
  // What was found before a failure is still worth telling.
  Outcome Response = Fuzzing->summarize();
  if (!HasFailed)
    for (const std::string &Gap : Fuzzing->Record.Unchecked)
      reportShortfall(failure(Gap), Response);
  reportShortfall(Fuzzing->Undecided.error("reducing"), Response);
  reportError(std::move(Problem), Response);
  return Response;
}

} // namespace miscount
