// llc's pipeline under the new pass manager, to which back ends are moving.
#include "harness/linked/Linked.h"

// No pipeline was whole before LLVM 22, which added this header.
#if __has_include("llvm/CodeGen/LibcallLoweringInfo.h")
#include "harness/linked/Versions.h"
#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Target/CGPassBuilderOption.h"

using namespace llvm;

namespace miscount::linked {

// llc declares this option itself.
static cl::opt<bool> IsEnabled("enable-new-pm");

std::optional<bool> asksForNewPassManager() {
  return IsEnabled.getNumOccurrences() ? std::optional<bool>(IsEnabled)
                                       : std::nullopt;
}

static void attach(MachineWatcher &Watcher,
                   PassInstrumentationCallbacks &Callbacks) {
  auto Look = [&](StringRef Class, const auto &Unit, bool IsBefore) {
    const auto *Code = unitAs<MachineFunction>(Unit);
    unsigned Watched =
        Code ? Watcher.watch(Callbacks.getPassNameForClassName(Class)) : 0;
    if (Watched && IsBefore)
      Watcher.before(Watched, const_cast<MachineFunction &>(*Code));
    else if (Watched)
      Watcher.after(Watched, const_cast<MachineFunction &>(*Code), nullptr);
  };
  Callbacks.registerBeforeNonSkippedPassCallback(
      [=](StringRef Class, const auto &Unit) { Look(Class, Unit, true); });
  Callbacks.registerAfterPassCallback(
      [=](StringRef Class, const auto &Unit, const PreservedAnalyses &) {
        Look(Class, Unit, false);
      });
}

Error compileWithNewPassManager(const Job &J, Module &M, MIRParser *Parser,
                                TargetMachine &Machine, MachineWatcher *Watcher,
                                raw_pwrite_stream &Out) {
  MachineModuleInfo Code(&Machine);
  PassInstrumentationCallbacks Callbacks;
  StandardInstrumentations Standard(M.getContext(), /*DebugLogging=*/false);
  registerCodeGenCallback(Callbacks, Machine);
  if (Watcher)
    attach(*Watcher, Callbacks);

  MachineFunctionAnalysisManager MachineFunctions;
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  Modules.registerPass([&] { return MachineModuleAnalysis(Code); });
  PassBuilder Builder(&Machine, {}, std::nullopt, &Callbacks);
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.registerMachineFunctionAnalyses(MachineFunctions);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules,
                               &MachineFunctions);
  Standard.registerCallbacks(Callbacks, &Modules);

  ModulePassManager Pipeline;
  CGPassBuilderOption Options = getCGPassBuilderOption();
  Options.DisableVerify = false;
  CodeGenFileType Kind = fileTypeOf(J);
  // After LLVM 22 the pipeline prints assembly, and takes what that needs.
  if (Error Problem = whicheverCompiles(
          Machine,
          [&](auto &For) -> decltype(For.buildCodeGenPipeline(
                             Pipeline, Out, nullptr, Kind, Options, nullptr)) {
            return For.buildCodeGenPipeline(Pipeline, Out, nullptr, Kind,
                                            Options, &Callbacks);
          },
          [&](auto &For) {
            return For.buildCodeGenPipeline(Pipeline, Modules, Out, nullptr,
                                            Kind, Options, Code.getContext(),
                                            &Callbacks);
          }))
    return Problem;
  if (Parser && Parser->parseMachineFunctions(M, Modules))
    return failure("error: the MIR is invalid");
  Pipeline.run(M, Modules);
  return Error::success();
}

} // namespace miscount::linked
#else
namespace miscount::linked {

std::optional<bool> asksForNewPassManager() { return false; }

Error compileWithNewPassManager(const Job &, llvm::Module &, llvm::MIRParser *,
                                llvm::TargetMachine &, MachineWatcher *,
                                llvm::raw_pwrite_stream &) {
  return failure("error: this LLVM generates code with the old pass manager");
}

} // namespace miscount::linked
#endif
