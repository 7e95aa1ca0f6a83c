// The parts of the linked harness. Only this folder includes LLVM's IR and
// code generator headers.
#pragma once

#include "harness/Harness.h"
#include "llvm/Support/CodeGen.h"

namespace llvm {
class LLVMContext;
class MachineBlockFrequencyInfo;
class MachineFunction;
class MIRParser;
class Module;
class PassInstrumentationCallbacks;
class TargetMachine;
namespace legacy {
class PassManager;
} // namespace legacy
} // namespace llvm

namespace miscount::linked {

class MachineWatcher;

/// Puts every option and static flag of LLVM back, then applies \p Flags.
Error resetLLVM(const FlagList &Flags);
/// Tells the next reset that more than the flags may have changed options.
void notePassesRun();

/// Sends \p Context's diagnostics to \p Observed. An error marks it as
/// rejected.
void captureDiagnostics(llvm::LLVMContext &Context, Observation &Observed);

/// The triple that -mtriple gives, or else \p OfModule.
std::string effectiveTriple(StringRef OfModule);
/// The level that -O gives, once it has been checked.
Error checkCodeGenLevel();
llvm::CodeGenOptLevel codeGenLevel();

/// A machine for the current options, which \p Flags must be. It lives until
/// the next call.
Expected<llvm::TargetMachine *> targetMachine(StringRef Triple,
                                              const FlagList &Flags);

/// Keeps the next call from returning \p Machine again.
void retireTargetMachine(const llvm::TargetMachine *Machine);
/// Drops the machines, which a crash may have left in any state.
void abandonTargetMachines();

/// Parses and verifies text or bitcode. \p Machine stays null for a module
/// without a triple that is linked in, unless \p NeedsMachine.
Expected<std::unique_ptr<llvm::Module>>
parseModule(StringRef Bytes, llvm::LLVMContext &Context, const FlagList &Flags,
            bool NeedsMachine, llvm::TargetMachine *&Machine);

/// Does to a module that has been read before what reading it again would.
/// Fails if that would give it another triple.
bool reattachMachine(llvm::Module &M, const FlagList &Flags,
                     llvm::TargetMachine *&Machine);

std::string printed(const llvm::Module &M);
/// Fills in Observation::Stages as the passes run; see Job::CutsStages.
void recordStages(llvm::PassInstrumentationCallbacks &Callbacks,
                  const llvm::Module &M, bool MayCut, Observation &Observed);
/// Runs \p J's passes on \p M, as opt does.
Error runPasses(const Job &J, llvm::Module &M, llvm::TargetMachine *Machine,
                StringRef ProfilePath, StringRef RemappingPath,
                Observation &Observed);

// One for each tool. An error means that the input was rejected.
Error optimize(const Job &J, Observation &Observed);
Error compile(const Job &J, MachineWatcher *Watcher, Observation &Observed);
Error convertProfile(const Job &J, Observation &Observed);
Error thinLink(const Job &J, Observation &Observed);
Error execute(const Job &J, Observation &Observed);
/// These two are null in a runner, and in a build without llvm-profgen's
/// source.
[[gnu::weak]] void prepareProfileGenerator();
[[gnu::weak]] Error generateProfile(const Job &J, Observation &Observed);

inline llvm::CodeGenFileType fileTypeOf(const Job &J) {
  return J.Detail == Job::ObjectFile ? llvm::CodeGenFileType::ObjectFile
                                     : llvm::CodeGenFileType::AssemblyFile;
}

/// What -enable-new-pm says, if it is given.
std::optional<bool> asksForNewPassManager();
/// \p Parser has read \p M, if that is MIR. \p Watcher is asked about a pass
/// each time that it runs.
Error compileWithNewPassManager(const Job &J, llvm::Module &M,
                                llvm::MIRParser *Parser,
                                llvm::TargetMachine &Machine,
                                MachineWatcher *Watcher,
                                llvm::raw_pwrite_stream &Out);

/// A pipeline that fills in Observation::Flows as it runs.
std::unique_ptr<llvm::legacy::PassManager>
tracedPipeline(Observation &Observed);

/// The CutStep of convertProfile().
Error cutProfile(const Job &J, Observation &Observed);

/// Merges the locations of some probes, as passes that merge code would.
void mergeProbeLocations(llvm::Module &M);

/// Looks at machine code around the passes that it asks for.
class MachineWatcher {
public:
  virtual ~MachineWatcher() = default;

  /// Called for each pass as the pipeline is built, with its name as in
  /// -stop-after. A number other than zero asks for before() and after(), which
  /// get that number back. Its bits in Job::LastWatchedStep give its step.
  virtual unsigned watch(StringRef Pass) = 0;
  virtual void before(unsigned Watched, llvm::MachineFunction &MF) = 0;
  /// \p Frequencies are those that the pass has left valid, if any.
  virtual void after(unsigned Watched, llvm::MachineFunction &MF,
                     const llvm::MachineBlockFrequencyInfo *Frequencies) = 0;
};

std::unique_ptr<MachineWatcher> watchFlowSensitivePasses(Observation &Observed);
std::unique_ptr<MachineWatcher> watchSchedulers(Observation &Observed);

} // namespace miscount::linked
