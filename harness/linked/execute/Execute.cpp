// Executes modules with LLVM's JIT, on the same inputs, and counts their runs.

#include "harness/linked/Linked.h"
#include "harness/linked/execute/Confine.h"
#include "harness/linked/execute/InputSearch.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TargetParser/Host.h"
#include <unordered_set>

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

static std::string prefixOf(size_t Module) { return cat("root", Module, "."); }

namespace {

/// The code of all modules of a job.
struct Program {
  std::optional<Environment> Shared;
  std::vector<ConfinedModule> Modules;
  orc::ThreadSafeModule Code;
};

} // namespace

static Error prepare(const Job &J, const DataLayout &Layout, Program &Result) {
  auto Context = std::make_unique<LLVMContext>();
  Context->setDiagnosticHandlerCallBack([](auto, void *) {});
  std::vector<std::unique_ptr<Module>> Parsed;
  std::vector<Module *> Modules;
  for (const std::string &Text : J.Modules) {
    TargetMachine *Unused = nullptr;
    if (errorToBool(parseModule(Text, *Context, {}, false, Unused)
                        .moveInto(Parsed.emplace_back())))
      return failure("the LLVM that executes it cannot read it");
    Modules.push_back(Parsed.back().get());
    StripDebugInfo(*Modules.back());
    Modules.back()->setDataLayout(Layout);
  }
  Environment &Shared = Result.Shared.emplace(J.Plan, Modules);
  auto Code = std::make_unique<Module>("code", *Context);
  Code->setDataLayout(Layout);
  for (auto [Index, M] : enumerate(Modules)) {
    if (Error Problem = checkConfinable(*M, Shared))
      return Problem;
    addDemands(*M, Shared);
    Result.Modules.push_back(confine(*M, Shared, prefixOf(Index), *Code));
  }
  Shared.chooseValues();
  Parsed.clear();
  Result.Code = {std::move(Code), std::move(Context)};
  return Error::success();
}

/// Adds the runs that \p Search leads to. False if one had to be given up.
static bool addRuns(const Program &P, uint32_t Root,
                    ArrayRef<void (*)()> Starts, InputSearch &Search,
                    uint64_t Fuel, bool GoesOn, std::vector<CountedRun> &Runs) {
  constexpr uint64_t FuelForRun = 50000;
  std::unordered_set<uint64_t> Known;
  CountedRun Counted{Root, {P.Modules.size(), std::vector<uint32_t>()}};
  while (Search.startRun()) {
    uint64_t Hash = 0;
    Sandbox::Ending How = Sandbox::Returned;
    size_t Index = 0;
    for (; Index < Starts.size() && How == Sandbox::Returned; ++Index) {
      std::vector<uint32_t> &Counts = Counted.Counts[Index];
      Counts.assign(P.Modules[Index].Counters.size(), 0);
      uint64_t Given = std::min(Fuel, FuelForRun), Left = Given;
      Search.startModule(Index == 0);
      How = Sandbox::run(Starts[Index], P.Modules[Index].Constants, Search,
                         Counts, Left);
      Fuel -= Given - Left;
      Counts[0] = 0;
      Hash =
          Hash * 31 + xxh3_64bits({reinterpret_cast<uint8_t *>(Counts.data()),
                                   Counts.size() * sizeof(uint32_t)});
    }
    if (How == Sandbox::Returned && Known.insert(Hash).second)
      Runs.push_back(Counted);
    // Only what is undefined in the first module is no run at all.
    bool IsLost =
        How == Sandbox::Abandoned || (How == Sandbox::Undefined && Index > 1);
    if (IsLost && !GoesOn)
      return false;
  }
  return !Search.isHopeless();
}

static Error runRoots(const Job &J, Program &P, orc::LLJIT &JIT,
                      RunCounts &Result) {
  Result.WhySampled = P.Shared->WhySampled;
  for (auto [Root, Name] : enumerate(J.Plan.Roots)) {
    std::vector<void (*)()> Starts;
    for (size_t Index = 0; Index < P.Modules.size(); ++Index) {
      Expected<orc::ExecutorAddr> Start = JIT.lookup(prefixOf(Index) + Name);
      if (errorToBool(Start.takeError()))
        return failure("it needs a function of the runtime library");
      Starts.push_back(Start->toPtr<void (*)()>());
    }
    InputSearch Search(P.Shared->Inputs, J.Plan.MostRuns);
    uint64_t Fuel = uint64_t(J.Plan.MostRuns) * 300;
    size_t Earlier = Result.Runs.size();
    if (P.Shared->WhySampled.empty() &&
        addRuns(P, Root, Starts, Search, Fuel, false, Result.Runs))
      continue;
    if (Result.WhySampled.empty())
      Result.WhySampled = "the runs are too many or too long";
    Result.Runs.resize(Earlier);
    Search.sample();
    addRuns(P, Root, Starts, Search, Fuel, true, Result.Runs);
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
  Error Problem = prepare(J, JIT->getDataLayout(), P);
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
