// Gathers what an account tells.
#include "cli/account/Account.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace miscount {

Origin originOf(StringRef Path) {
  if (fs::exists(Path + "/model") || fs::exists(Path + "/program.c"))
    return Origin::Fuzzer;
  return fs::exists(Path + "/bug.json") ? Origin::KnownBugsCase : Origin::User;
}

void Account::describeKnownBug(ArrayRef<std::string> OwnFolders) {
  if (Stored.KnownAs.empty())
    return;
  // Without its entry a finding is still reported, and the account says so.
  if (std::optional<KnownBug> Bug =
          llvm::expectedToOptional(findKnownBug(Stored.KnownAs, OwnFolders)))
    Known = llvm::expectedToOptional(describeBug(*Bug));
}

void Account::addTest(const Finding &Found, const Harness &LLVM) {
  LitTest Lit(Found, LLVM.Major);
  Test = {Lit.fileName(), Lit.text(), {}, Lit.NeedsAssertions};
  for (const LitTest::Step &Step : Lit.Steps)
    if (!llvm::is_contained(Test.Commands, Step.Command))
      Test.Commands.push_back(Step.Command);
  Test.EndsInAbsence =
      !Found.Evidence.Checks.empty() &&
      StringRef(Found.Evidence.Checks.back()).starts_with("CHECK-NOT");
  if (wasInterrupted())
    return;

  // The linked LLVM differs from its stock tools in the recompiled files.
  bool IsLinked = isThisBuild(LLVM);
  Test.HasStockTools = IsLinked && !fs::can_execute(besideProgram("llc"));
  Test.ToolFolder = IsLinked && !Test.HasStockTools
                        ? StringRef(besideProgram("")).drop_back().str()
                        : LLVM.ToolFolder;
  Test.Version = LLVM.Version;
  bool Dies = Found.Oracle == "crash" || Found.Oracle == "hang";
  bool IsInvalid = Found.Oracle == "valid-output";
  std::string Log;
  LitTest::Result Result = Lit.runWith(
      Test.ToolFolder, IsInvalid || (Dies && !IsLinked) ? &Log : nullptr);
  // Ctrl-C reaches the tools too.
  if (wasInterrupted())
    return;
  Test.Result = Result;
  if (Dies && IsLinked)
    Log = lastWordsOfLinkedLLVM(Found.Evidence.Run, /*Seconds=*/2);
  Death = IsInvalid && Test.fails() ? Stack::fromVerifier(Log)
                                    : Stack::fromLog(Log);
  if (Found.Kind == Finding::Bug && Stored.KnownAs.empty())
    Place = placeInSource(Found, Death, LLVM);
}

} // namespace miscount
