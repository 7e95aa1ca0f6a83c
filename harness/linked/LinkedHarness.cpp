#include "BuildConfig.h"
#include "harness/Death.h"
#include "harness/linked/BuiltParts.h"
#include "harness/linked/KeptModules.h"
#include "harness/linked/Linked.h"
#include "harness/linked/Taint.h"
#include "support/Archive.h"
#include "support/Process.h"
#include "support/Random.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/InitializePasses.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace llvm;

// The stock libraries share allocators and containers with instrumented code,
// and do not unpoison them. LLVM leaves much for the exit to free.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:detect_container_overflow=0:detect_leaks=0";
}

// LLVM's own header declares these only for the back ends that it has.
#define DECLARE_TARGET(Name)                                                   \
  extern "C" void LLVMInitialize##Name##TargetInfo(),                          \
      LLVMInitialize##Name##Target(), LLVMInitialize##Name##TargetMC(),        \
      LLVMInitialize##Name##AsmPrinter(), LLVMInitialize##Name##AsmParser()
DECLARE_TARGET(X86);
DECLARE_TARGET(AArch64);
DECLARE_TARGET(AMDGPU);
#undef DECLARE_TARGET

namespace miscount {

static void initializeLLVM() {
#define INITIALIZE_TARGET(Name)                                                \
  if constexpr (linked::isBuilt(Part::Name)) {                                 \
    LLVMInitialize##Name##TargetInfo();                                        \
    LLVMInitialize##Name##Target();                                            \
    LLVMInitialize##Name##TargetMC();                                          \
    LLVMInitialize##Name##AsmPrinter();                                        \
    LLVMInitialize##Name##AsmParser();                                         \
  }
  INITIALIZE_TARGET(X86)
  INITIALIZE_TARGET(AArch64)
  INITIALIZE_TARGET(AMDGPU)
#undef INITIALIZE_TARGET
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  for (auto *Initialize :
       {initializeCore, initializeCodeGen, initializeScalarOpts,
        initializeTransformUtils, initializeVectorization})
    Initialize(Registry);
  if (linked::prepareProfileGenerator)
    linked::prepareProfileGenerator();
}

/// Leaves holes all over the heap, so that LLVM's objects get other addresses
/// in another order, as they would in another process.
static std::vector<std::unique_ptr<char[]>> scatterHeap(unsigned Seed) {
  std::vector<std::unique_ptr<char[]>> Chunks;
  Random Rng(Seed);
  for (unsigned I = 0; Seed && I < 2000; ++I)
    Chunks.emplace_back(new char[1 + Rng.below(I % 16 ? 400 : 9000)]);
  for (size_t I = 0; I < Chunks.size(); ++I)
    Rng.element(Chunks).reset();
  return Chunks;
}

[[maybe_unused]] static std::unique_ptr<linked::MachineWatcher>
watcherFor(const Job &J, Observation &Observed) {
  if constexpr (linked::isBuilt(Part::FlowSensitiveWatcher))
    if (J.Detail == Job::FlowSensitivePasses)
      return linked::watchFlowSensitivePasses(Observed);
  if constexpr (linked::isBuilt(Part::SchedulerWatcher))
    if (J.Detail == Job::Schedulers)
      return linked::watchSchedulers(Observed);
  if (Part Last = partsFor(J).back(); !linked::isBuilt(Last))
    Observed.WhyUnwatched = cat("this build lacks ", partName(Last));
  return nullptr;
}

static Error runTool(const Job &J, Observation &Observed) {
  using namespace linked;
  if constexpr (isBuilt(Part::CodeGenerator))
    if (J.Tool == Job::Compile)
      return compile(J, watcherFor(J, Observed).get(), Observed);
  if constexpr (isBuilt(Part::ProfileTools))
    if (J.Tool == Job::ConvertProfile)
      return convertProfile(J, Observed);
  if constexpr (isBuilt(Part::ThinLinker))
    if (J.Tool == Job::ThinLink)
      return thinLink(J, Observed);
  if constexpr (isBuilt(Part::Executor))
    if (J.Tool == Job::Execute)
      return execute(J, Observed);
  if (J.Tool == Job::GenerateProfile)
    return generateProfile ? generateProfile(J, Observed)
                           : failure("this build lacks llvm-profgen");
  if (J.Tool == Job::Optimize)
    return optimize(J, Observed);
  return failure(cat("this build lacks ", partName(partsFor(J)[0])));
}

namespace {

class LinkedHarness : public Harness {
public:
  LinkedHarness() {
    [[maybe_unused]] static bool Done = (initializeLLVM(), true);
    Major = LLVM_VERSION_MAJOR;
    Version = LLVM_VERSION_STRING;
    ToolFolder = MISCOUNT_LLVM_TOOLS;
    IsLinked = true;
    HasProfileGenerator = linked::generateProfile != nullptr;
    MissingParts = linked::missingParts();
  }

  Observation run(const Job &J) override {
    auto Ballast = scatterHeap(J.Attempt);
    Observation Observed;
    if (Error Problem = runTool(J, Observed)) {
      Observed.Ending = Observation::Rejected;
      Observed.Log += toString(std::move(Problem)) + "\n";
    }
    return Observed;
  }

  bool knowsOption(StringRef Name) override {
    return cl::getRegisteredOptions().count(Name);
  }
};

class IsolatedHarness : public LinkedHarness {
public:
  Observation run(const Job &J) override {
    MemoryFile Answer;
    ChildResult Child = runChild(
        [&] {
          EnablePrettyStackTrace();
          Answer.append(pack(LinkedHarness::run(J)));
          return 0;
        },
        timeLimitFor(J, TimeLimitSeconds));
    if (std::string Cause = troubleOf("the linked LLVM", Child); !Cause.empty())
      return troubled(Cause);
    std::string Bytes = Answer.read();
    // Options such as -help leave through exit(0).
    if (Child.Status != 0 || Bytes.empty())
      return {Child.Status ? endingOf(Child) : Observation::Rejected, "",
              Child.Log};
    auto Observed = unpack<Observation>(Bytes);
    if (!Observed.finished() || J.prints())
      Observed.Log += Child.Log;
    return Observed;
  }
};

class RecoveringHarness final : public IsolatedHarness {
public:
  explicit RecoveringHarness(bool HasFixes) : HasFixes(HasFixes) {
    CrashRecoveryContext::Enable();
    // Some fatal errors would leave through exit(), past all recovery.
    install_fatal_error_handler([](void *, const char *, bool) { abort(); });
  }

  Observation run(const Job &J) override {
    if (linked::mayTaintProcess(J, HasFixes) || J.prints())
      return IsolatedHarness::run(J);
    Observation Observed;
    const void *Stack = SavePrettyStackState();
    if (CrashRecoveryContext().RunSafely(
            [&] { Observed = LinkedHarness::run(J); }))
      return Observed;
    RestorePrettyStackState(Stack);
    linked::abandonTargetMachines();
    linked::abandonKeptModules();
    // Only a process that dies says how.
    return IsolatedHarness::run(J);
  }

private:
  bool HasFixes;
};

} // namespace

std::unique_ptr<Harness> makeRecoveringHarness(bool HasFixes) {
  return std::make_unique<RecoveringHarness>(HasFixes);
}

std::unique_ptr<Harness> makeLinkedHarness() {
  return std::make_unique<LinkedHarness>();
}

std::unique_ptr<Harness> makeIsolatedHarness() {
  return std::make_unique<IsolatedHarness>();
}

} // namespace miscount
