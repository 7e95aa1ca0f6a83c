#include "oracles/known/Cure.h"
#include "formats/profile/BinaryProfile.h"
#include "oracles/known/LLVMUnderTest.h"

namespace miscount {

static LLVMUnderTest *llvmOf(ArrayRef<KnownBug> Bugs) {
  return Bugs.empty() ? nullptr : Bugs[0].LLVM.get();
}

Cure tryFixes(ArrayRef<KnownBug> Bugs, const Finding &Found, const Case &C,
              const OracleSettings &Settings) {
  LLVMUnderTest *LLVM = llvmOf(Bugs);
  if (!LLVM || !LLVM->fixed())
    return Cure::CannotTell;
  OracleSettings Narrow = Settings;
  // The run that dies may be one that only another oracle makes.
  if (Found.Oracle != "crash" && Found.Oracle != "hang" &&
      Found.Oracle != "valid-output")
    Narrow.Only = {Found.Oracle};
  Session S(*LLVM->fixed());
  std::optional<Evaluation> Again =
      llvm::expectedToOptional(evaluate(C, S, Narrow));
  if (!Again)
    return Cure::CannotTell;

  if (const Finding *Left = Again->find(Found.signature())) {
    // Another fault with this signature says nothing of the one in question.
    bool IsAnother = Left->Function != Found.Function ||
                     llvm::any_of(Bugs, [&](const KnownBug &Bug) {
                       return !LLVM->hasFixFor(Bug) && Bug.resembles(*Left) &&
                              !Bug.resembles(Found);
                     });
    return IsAnother ? Cure::CannotTell : Cure::Remains;
  }
  for (const auto &[Checker, Result] : Again->Verdicts)
    if (Checker->Name == Found.Oracle && Result.applied())
      return Cure::Cured;
  return Cure::CannotTell;
}

bool isAbsentFromRelease(ArrayRef<KnownBug> Bugs, const Finding &Found,
                         const Case &C, const OracleSettings &Settings) {
  LLVMUnderTest *LLVM = llvmOf(Bugs);
  if (Found.Traits.empty() || !LLVM || !LLVM->release())
    return false;
  // Judging costs more than running, and the two seldom differ at all.
  auto Result = [&](Harness &Either) {
    Job Plain = Found.Evidence.Run;
    Plain.Detail = Job::Plain;
    Session S(Either);
    return StringRef(S.run(Plain).Seen.Output).split("\ndefine ").second.str();
  };
  if (Result(*LLVM->release()) == Result(LLVM->isolated()))
    return false;
  OracleSettings Narrow = Settings;
  Narrow.Only = {Found.Oracle};
  Session S(*LLVM->release());
  // A release that cannot run the case says nothing of it.
  std::optional<Evaluation> There =
      llvm::expectedToOptional(evaluate(C, S, Narrow));
  return There && There->Verdicts[0].second.applied() &&
         !There->find(Found.signature());
}

const KnownBug *settleKnownBug(ArrayRef<KnownBug> Bugs, const Finding &Found,
                               const Case &C, const OracleSettings &Settings) {
  const KnownBug *Bug = matchKnownBug(Bugs, Found);
  if (Bug && isAbsentFromRelease(Bugs, Found, C, Settings))
    return nullptr;
  if (!Bug || !Bug->LLVM || !Bug->LLVM->hasFixFor(*Bug) ||
      (Bug->IsInWriter && isBinaryProfile(C.Profile)) ||
      tryFixes(Bugs, Found, C, Settings) != Cure::Remains)
    return Bug;
  for (const KnownBug &Other : Bugs)
    if (!Bug->LLVM->hasFixFor(Other) && matchKnownBug(Other, Found))
      return &Other;
  return nullptr;
}

} // namespace miscount
