// llc, in process.
#include "harness/ProfileFlags.h"
#include "harness/linked/BuiltParts.h"
#include "harness/linked/Linked.h"
#include "harness/linked/Versions.h"
#include "support/Process.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Target/TargetLoweringObjectFile.h"

using namespace llvm;

namespace miscount::linked {

/// In LLVM 19, a subclass of TargetMachine.
using CodeGenMachine =
    std::decay_t<decltype(std::declval<MachineModuleInfo>().getTarget())>;

// llc declares this option itself.
static cl::list<std::string> RunPasses("run-pass", cl::CommaSeparated);

namespace {

class LookPass final : public MachineFunctionPass {
public:
  using Observer =
      std::function<void(MachineFunction &, const MachineBlockFrequencyInfo *)>;
  explicit LookPass(Observer Look)
      : MachineFunctionPass(ID), Look(std::move(Look)) {}

  StringRef getPassName() const override { return "miscount's observer"; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    Usage.addUsedIfAvailable<MachineBlockFrequencyInfoWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    auto *Kept = getAnalysisIfAvailable<MachineBlockFrequencyInfoWrapperPass>();
    Look(MF, Kept ? &Kept->getMBFI() : nullptr);
    return false;
  }

private:
  static inline char ID = 0;
  Observer Look;
};

/// Puts observers around the passes of LLVM's own pipeline, and leaves out
/// those after Job::LastStep.
class WatchedPipeline final : public legacy::PassManager {
public:
  WatchedPipeline(MachineWatcher *Watcher, unsigned LastStep)
      : Watcher(Watcher), LastStep(Watcher ? LastStep : 0) {}

  void add(Pass *P) override {
    const PassInfo *Info = Pass::lookupPassInfo(P->getPassID());
    unsigned Watched =
        Watcher && Info ? Watcher->watch(Info->getPassArgument()) : 0;
    if (LastStep && (Watched & Job::LastWatchedStep) > LastStep)
      Watched = 0;
    // Until a later pass is watched, we cannot know that this one is needed.
    if (LastStep && HasWatched && !Watched) {
      Waiting.emplace_back(P);
      return;
    }
    for (std::unique_ptr<Pass> &Needed : std::exchange(Waiting, {}))
      PassManager::add(Needed.release());
    if (!Watched)
      return PassManager::add(P);
    HasWatched = true;
    PassManager::add(new LookPass([this, Watched](MachineFunction &MF, auto *) {
      Watcher->before(Watched, MF);
    }));
    PassManager::add(P);
    PassManager::add(
        new LookPass([this, Watched](MachineFunction &MF, auto *Frequencies) {
          Watcher->after(Watched, MF, Frequencies);
        }));
  }

private:
  MachineWatcher *Watcher;
  unsigned LastStep;
  bool HasWatched = false;
  std::vector<std::unique_ptr<Pass>> Waiting;
};

/// Does what -opt-bisect-limit does, whose own count no job could set back.
class PassLimit final : public OptPassGate {
public:
  PassLimit(uint64_t Limit, std::string &Log) : Limit(Limit), Log(Log) {}

  bool isEnabled() const override { return true; }
  // One of the two overrides LLVM's, which has become const.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winconsistent-missing-override"
  // NOLINTBEGIN(modernize-use-override)
  bool shouldRunPass(StringRef Pass, StringRef Unit) {
    return std::as_const(*this).shouldRunPass(Pass, Unit);
  }
  bool shouldRunPass(StringRef Pass, StringRef Unit) const {
    if (++Asked <= Limit)
      Log +=
          cat("BISECT: running pass (", Asked, ") ", Pass, " on ", Unit, "\n");
    return Asked <= Limit;
  }
  // NOLINTEND(modernize-use-override)
#pragma GCC diagnostic pop

private:
  uint64_t Limit;
  std::string &Log;
  mutable uint64_t Asked = 0;
};

} // namespace

static Expected<std::unique_ptr<Module>>
parseModuleOfMIR(MIRParser &Parser, const FlagList &Flags,
                 TargetMachine *&Machine) {
  std::string NoMachine = "error: the MIR is invalid";
  std::unique_ptr<Module> M = Parser.parseIRModule(
      [&](StringRef OfModule, StringRef) -> std::optional<std::string> {
        if (Error Problem = targetMachine(effectiveTriple(OfModule), Flags)
                                .moveInto(Machine)) {
          NoMachine = toString(std::move(Problem));
          return std::nullopt;
        }
        return Machine->createDataLayout().getStringRepresentation();
      });
  if (!M || !Machine)
    return failure(NoMachine);
  M->setTargetTriple(tripleArgument(Machine->getTargetTriple()));
  applyCodeGenFlags(*M);
  return M;
}

/// Adds just the passes that -run-pass names, and prints the MIR after them.
static Error addNamedPasses(CodeGenMachine &Machine,
                            legacy::PassManager &Pipeline,
                            MachineModuleInfoWrapperPass *Code,
                            raw_ostream &Out) {
  TargetPassConfig *Config = Machine.createPassConfig(Pipeline);
  Config->setDisableVerify(true);
  Pipeline.add(Config);
  Pipeline.add(Code);
  if (TargetPassConfig::hasLimitedCodeGenPipeline())
    return failure("error: -run-pass cannot be used with " +
                   TargetPassConfig::getLimitedCodeGenPipelineReason());
  Config->printAndVerify("");
  for (const std::string &Name : RunPasses) {
    if (Name == "none")
      continue;
    const PassInfo *Info = PassRegistry::getPassRegistry()->getPassInfo(Name);
    if (!Info || !Info->getNormalCtor())
      return failure("error: -run-pass knows no pass '" + Name + "'");
    Config->addMachinePrePasses();
    Pipeline.add(Info->createPass());
    Config->addMachinePostPasses(cat("After ", Info->getPassName()));
  }
  Config->setInitialized();
  Pipeline.add(createPrintMIRPass(Out));
  Pipeline.add(createFreeMachineFunctionPass());
  return Error::success();
}

/// Runs the pipeline of the pass manager that llc would choose.
static Error generateCode(const Job &J, Module &M, MIRParser *Parser,
                          TargetMachine *Machine, MachineWatcher *Watcher,
                          raw_pwrite_stream &Out, Observation &Observed) {
  bool WantsNew = prefersNewPassManager(*Machine);
  if constexpr (isBuilt(Part::NewPassManager))
    WantsNew = asksForNewPassManager().value_or(WantsNew);
  WantsNew &= RunPasses.empty();
  // The old pipeline is then not the one that users get, and the watcher of FS
  // passes goes by their places in it.
  bool IsTraced = J.Detail == Job::Probabilities;
  if (WantsNew && (Watcher || IsTraced) &&
      (!isBuilt(Part::NewPassManager) || J.Detail != Job::Schedulers)) {
    Observed.WhyUnwatched = "code is generated under the new pass manager";
    Watcher = nullptr;
  }
  if constexpr (isBuilt(Part::NewPassManager))
    if (WantsNew)
      return compileWithNewPassManager(J, M, Parser, *Machine, Watcher, Out);

  std::unique_ptr<legacy::PassManager> Manager;
  if constexpr (isBuilt(Part::FlowTracer))
    if (IsTraced)
      Manager = tracedPipeline(Observed);
  if (!Manager)
    Manager = std::make_unique<WatchedPipeline>(Watcher, J.LastStep);
  legacy::PassManager &Pipeline = *Manager;
  Pipeline.add(new TargetLibraryInfoWrapperPass(Machine->getTargetTriple()));
  auto *Generator = static_cast<CodeGenMachine *>(Machine);
  auto *Code = new MachineModuleInfoWrapperPass(Generator);
  if (!RunPasses.empty()) {
    if (Error Problem = addNamedPasses(*Generator, Pipeline, Code, Out))
      return Problem;
  } else if (Machine->addPassesToEmitFile(Pipeline, Out, nullptr, fileTypeOf(J),
                                          /*DisableVerify=*/true, Code)) {
    return failure("error: the target cannot write this kind of file");
  }
  Machine->getObjFileLowering()->Initialize(Code->getMMI().getContext(),
                                            *Machine);
  if (Parser && Parser->parseMachineFunctions(M, Code->getMMI()))
    return failure("error: the MIR is invalid");
  Pipeline.run(M);
  return Error::success();
}

Error compile(const Job &J, MachineWatcher *Watcher, Observation &Observed) {
  MemoryFile Profile(J.Profile), Remapping(J.Remapping);
  FlagList Flags = profileFlags(J, Profile.path(), Remapping.path());
  append_range(Flags, J.Flags);
  Flags.remove("opt-bisect-limit");
  if (Error Problem = resetLLVM(Flags))
    return Problem;
  notePassesRun();
  if (!RunPasses.empty() && !J.IsMIR)
    return failure("error: -run-pass is only for .mir files");

  std::optional<PassLimit> Gate;
  LLVMContext Context;
  if (std::optional<StringRef> Limit = J.Flags.value("opt-bisect-limit"))
    Context.setOptPassGate(Gate.emplace(
        Limit->starts_with("-") ? UINT64_MAX : leadingNumber(*Limit),
        Observed.Log));
  captureDiagnostics(Context, Observed);
  TargetMachine *Machine = nullptr;
  std::unique_ptr<MIRParser> Parser;
  if (J.IsMIR)
    Parser =
        createMIRParser(MemoryBuffer::getMemBuffer(J.Modules[0], "input.mir"),
                        Context, applyCodeGenFlags<Function>);
  if (J.IsMIR && !Parser)
    return failure("error: the MIR is invalid");
  auto M = Parser ? parseModuleOfMIR(*Parser, J.Flags, Machine)
                  : parseModule(J.Modules[0], Context, J.Flags, true, Machine);
  if (!M)
    return M.takeError();

  bool HasUsedGlobals = (*M)->getNamedGlobal("llvm.used");
  SmallString<0> Output;
  raw_svector_ostream Stream(Output);
  if (Error Problem = generateCode(J, **M, Parser.get(), Machine, Watcher,
                                   Stream, Observed))
    return Problem;
  Observed.Output = Output.str();
  // A machine remembers the addresses of those globals, and numbers unique
  // sections on from the last module's.
  if (HasUsedGlobals || Output.str().contains(",unique,") ||
      (J.Detail == Job::ObjectFile && J.Flags.value("basic-block-sections")))
    retireTargetMachine(Machine);
  // AArch64's GlobalISel keeps a debug location, so it must go before Context.
  if (Machine->Options.EnableGlobalISel &&
      Machine->getTargetTriple().isAArch64())
    abandonTargetMachines();
  return Error::success();
}

} // namespace miscount::linked
