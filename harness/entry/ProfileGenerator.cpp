// llvm-profgen, in process. This is compiled as that tool's own files are, as
// their classes have other members with assertions.
#include "harness/linked/Linked.h"
#include "support/Files.h"
#include "support/MemoryFile.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/TargetSelect.h"
#include <Options.h>
#include <PerfReader.h>
#include <ProfileGenerator.h>
#include <ProfiledBinary.h>
#include <unistd.h>

using namespace llvm;

// The tool's main file defines this.
cl::OptionCategory llvm::ProfGenCategory("ProfGen Options");

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[noreturn]] void __real_exit(int Status);

/// The tool leaves through exit() at any error, and a fuzzer has to go on.
extern "C" [[noreturn]] void __wrap_exit(int Status) {
  if (CrashRecoveryContext *Recovery = CrashRecoveryContext::GetCurrent())
    Recovery->HandleExit(Status);
  __real_exit(Status);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace miscount::linked {

namespace {

/// What a run has to give back, even if the process recovers from its crash.
struct Surroundings {
  explicit Surroundings(std::string &Problem) : Folder(Problem) {
    // The tool warns in every run. One that dies is repeated for its words.
    if (CrashRecoveryContext::GetCurrent())
      dup2(Warnings.descriptor(), STDERR_FILENO);
  }
  ~Surroundings() {
    dup2(Errors, STDERR_FILENO);
    close(Errors);
  }

  int Errors = dup(STDERR_FILENO);
  ScratchFolder Folder;
  MemoryFile Samples, Output, Warnings;
};

} // namespace

void prepareProfileGenerator() {
  LLVMInitializeX86Disassembler();
  // No other tool's job gives this option.
  OutputFilename.setNumOccurrencesFlag(cl::Optional);
}

Error generateProfile(const Job &J, Observation &Observed) {
  using namespace sampleprof;
  auto Files = std::make_unique<Surroundings>(Observed.Trouble);
  CrashRecoveryContextCleanupRegistrar<Surroundings> AfterCrash(Files.get());
  // The tool knows its binary's samples by the file's name.
  std::string Path = Files->Folder / ProfiledBinaryName;
  if (Observed.Trouble.empty())
    Observed.Trouble = toString(writeFile(Path, J.Binary));
  if (!Observed.Trouble.empty())
    return failure(Observed.Trouble);
  Files->Samples.append(J.Samples);
  FlagList Flags = {"-format=text", "-output=" + Files->Output.path()};
  append_range(Flags, J.Flags);
  if (Error Problem = resetLLVM(Flags))
    return Problem;
  notePassesRun();

  ProfiledBinary Binary(Path, "");
  PerfInputFile Input{Files->Samples.path(), PerfFormat::PerfScript};
  auto Reader = PerfReaderBase::create(&Binary, Input, std::nullopt);
  Reader->parsePerfTraces();
  auto Generator = ProfileGeneratorBase::create(
      &Binary, &Reader->getSampleCounters(), Reader->profileIsCS());
  Generator->generateProfile();
  Generator->write();
  Observed.Output = Files->Output.read();
  return Error::success();
}

} // namespace miscount::linked
