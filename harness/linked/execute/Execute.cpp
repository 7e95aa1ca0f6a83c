// Executes modules with LLVM's JIT, on the same inputs, and counts their runs.

#include "harness/linked/Linked.h"
#include "harness/linked/execute/InputSearch.h"
#include "harness/linked/execute/Program.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TargetParser/Host.h"
#include <unordered_map>

using namespace llvm;

namespace miscount::linked {

static Expected<std::unique_ptr<orc::LLJIT>> makeJIT() {
  orc::JITTargetMachineBuilder Host{Triple(sys::getProcessTriple())};
  Host.setCodeGenOptLevel(CodeGenOptLevel::None);
  auto JIT = orc::LLJITBuilder()
                 .setJITTargetMachineBuilder(std::move(Host))
                 .setLinkProcessSymbolsByDefault(false)
                 .setPlatformSetUp(orc::setUpInactivePlatform)
                 .create();
  if (JIT)
    // The lookup that needs the code fails too, and is reported.
    (*JIT)->getExecutionSession().setErrorReporter(consumeError);
  return JIT;
}

namespace {

/// Runs one root of a program, in each of its modules.
class RootRunner {
public:
  RootRunner(const Program &P, uint32_t Root, ArrayRef<void (*)()> Starts,
             uint32_t MostRuns)
      : P(P), Starts(Starts), Search(*P.Shared, MostRuns), MostRuns(MostRuns),
        Counted{Root, {Starts.size(), std::vector<uint32_t>()}} {}

  /// Tries every input, or a sample. False if a run had to be given up.
  bool addRuns(bool Samples, std::vector<CountedRun> &Runs);
  ResultComparison compareResults();

private:
  void start(bool Samples);
  Sandbox::Outcome runModule(size_t Index);

  const Program &P;
  ArrayRef<void (*)()> Starts;
  InputSearch Search;
  uint32_t MostRuns;
  CountedRun Counted;
  uint64_t Fuel = 0;
  bool IsSampling = false;
};

} // namespace

void RootRunner::start(bool Samples) {
  Fuel = uint64_t(MostRuns) * 300;
  IsSampling = Samples;
  if (Samples)
    Search.sample();
}

Sandbox::Outcome RootRunner::runModule(size_t Index) {
  constexpr uint64_t FuelForRun = 50000;
  std::vector<uint32_t> &Counts = Counted.Counts[Index];
  Counts.assign(P.Modules[Index].Counters.size(), 0);
  // A few runs without end must leave something for the short ones.
  uint64_t Given = std::min(IsSampling ? Fuel / 8 : Fuel, FuelForRun);
  uint64_t Left = Given;
  Search.startModule(Index == 0);
  Sandbox::Outcome Seen = Sandbox::run(
      Starts[Index], P.Modules[Index].Constants, Search, Counts, Left);
  Fuel -= Given - Left;
  Counts[0] = 0;
  return Seen;
}

bool RootRunner::addRuns(bool Samples, std::vector<CountedRun> &Runs) {
  bool HasResults = all_of(P.Modules, std::mem_fn(&ConfinedModule::IsWhole));
  std::unordered_map<uint64_t, size_t> Known;
  for (start(Samples); Search.startRun();) {
    Sandbox::Outcome First = runModule(0), Last = First;
    for (size_t Index = 1;
         Index < Starts.size() && Last.How == Sandbox::Returned; ++Index)
      Last = runModule(Index);
    if (Last.How != Sandbox::Returned) {
      // Only what is undefined in the first module is no run at all.
      if (!Samples && First.How != Sandbox::Undefined)
        return false;
      continue;
    }
    uint64_t Hash = 0;
    for (std::vector<uint32_t> &Counts : Counted.Counts)
      Hash =
          Hash * 31 + xxh3_64bits({reinterpret_cast<uint8_t *>(Counts.data()),
                                   Counts.size() * sizeof(uint32_t)});
    Counted.IsDoubtful = First.IsDoubtful;
    Counted.Differs = HasResults && First.effects() != Last.effects();
    auto [Entry, IsNew] = Known.try_emplace(Hash, Runs.size());
    CountedRun &Kept = IsNew ? Runs.emplace_back(Counted) : Runs[Entry->second];
    Kept.IsDoubtful &= Counted.IsDoubtful;
    Kept.Differs &= Counted.Differs;
  }
  return !Search.isHopeless();
}

/// Fills in how \p Actual differs from \p Right.
static void describe(const Sandbox::Outcome &Right,
                     const Sandbox::Outcome &Actual, ResultComparison &Into) {
  auto Set = [&](const Twine &Expected, const Twine &Instead) {
    Into.Expected = Expected.str();
    Into.Actual = Instead.str();
  };
  if (Actual.How != Right.How)
    Set("it returns", "it reaches unreachable");
  else if (Actual.Result != Right.Result)
    Set("it returns " + Twine(int64_t(Right.Result)),
        "it returns " + Twine(int64_t(Actual.Result)));
  else if (Actual.Calls != Right.Calls)
    Set("the same calls, with the same arguments", "other ones");
  else
    Set("the same contents of memory", "other ones");
}

ResultComparison RootRunner::compareResults() {
  ResultComparison Result;
  for (start(/*Samples=*/true); !Result.Module && Search.startRun();) {
    Sandbox::Outcome Right = runModule(0);
    if (Right.How != Sandbox::Returned || Right.IsDoubtful ||
        runModule(1).effects() != Right.effects())
      continue;
    bool HasEnded = true;
    for (size_t Index = 2; Index < Starts.size() && !Result.Module; ++Index) {
      Sandbox::Outcome Actual = runModule(Index);
      HasEnded &= Actual.How != Sandbox::Abandoned;
      if (Actual.How == Sandbox::Abandoned ||
          Actual.effects() == Right.effects())
        continue;
      Result.Module = Index;
      Result.Input = Search.describeRun();
      describe(Right, Actual, Result);
    }
    Result.Inputs += HasEnded;
  }
  return Result;
}

static Error runRoots(const Job &J, Program &P, orc::LLJIT &JIT,
                      RunCounts &Result) {
  Result.WhySampled = P.Shared->WhySampled;
  Result.Comparisons.resize(J.Plan.Roots.size());
  for (auto [Root, Name] : enumerate(J.Plan.Roots)) {
    if (!Result.WhySkipped[Root].empty())
      continue;
    std::vector<void (*)()> Starts;
    for (size_t Index = 0; Index < P.Modules.size(); ++Index) {
      Expected<orc::ExecutorAddr> Start =
          JIT.lookup(Program::startOf(Index, Name));
      if (errorToBool(Start.takeError()))
        return failure("it needs a function of the runtime library");
      Starts.push_back(Start->toPtr<void (*)()>());
    }
    RootRunner Runner(P, Root, Starts, J.Plan.MostRuns);
    size_t Earlier = Result.Runs.size();
    if (J.Plan.ComparesResults) {
      Result.Comparisons[Root] = Runner.compareResults();
    } else if (!P.Shared->WhySampled.empty() ||
               !Runner.addRuns(/*Samples=*/false, Result.Runs)) {
      if (Result.WhySampled.empty())
        Result.WhySampled = "the runs are too many or too long";
      Result.Runs.resize(Earlier);
      Runner.addRuns(/*Samples=*/true, Result.Runs);
    }
  }
  for (ConfinedModule &M : P.Modules)
    Result.Counters.push_back(std::move(M.Counters));
  return Error::success();
}

Error execute(const Job &J, Observation &Observed) {
  if (Error Problem = resetLLVM({}))
    return Problem;
  // A crash leaves this null, so that the next job makes a new one.
  static orc::LLJIT *Idle = nullptr;
  orc::LLJIT *JIT = std::exchange(Idle, nullptr);
  if (!JIT) {
    auto Made = makeJIT();
    if (!Made)
      return Made.takeError();
    JIT = Made->release();
  }
  orc::ResourceTrackerSP Owner = JIT->getMainJITDylib().createResourceTracker();
  Program P;
  Error Problem = P.prepare(J, JIT->getDataLayout(), Observed.Executed);
  if (!Problem)
    Problem = JIT->addIRModule(Owner, std::move(P.Code));
  if (!Problem)
    Problem = runRoots(J, P, *JIT, Observed.Executed);
  Problem = joinErrors(std::move(Problem), Owner->remove());
  JIT->getExecutionSession().getSymbolStringPool()->clearDeadEntries();
  Idle = JIT;
  return Problem;
}

} // namespace miscount::linked
