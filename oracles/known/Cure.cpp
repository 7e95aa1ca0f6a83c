#include "oracles/known/Cure.h"
#include "formats/profile/BinaryProfile.h"
#include "oracles/known/LLVMUnderTest.h"
#include "oracles/weights/PassSteps.h"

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
    // A pass may make several mistakes in one weight, of which one is now
    // fixed.
    bool IsAnother =
        Left->Function != Found.Function ||
        (!Found.Traits.empty() && Left->WrongValues != Found.WrongValues) ||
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

/// Whether the pass at fault is the first to differ from the release's. A
/// harmless patch to an earlier pass may lead a later one into its known bug.
static bool divergesFirst(LLVMUnderTest &LLVM, const Finding &Found,
                          const Case &C, const OracleSettings &Settings,
                          Session &Stock) {
  Job Watched = Found.Evidence.Run;
  Watched.Detail = Job::PassByPass;
  Session Again(LLVM.isolated());
  Subject Subj(C, Again, Settings);
  PassSteps Own(Again.run(Watched), Subj), Theirs(Stock.run(Watched), Subj);
  for (const Step &Each : Own.Steps)
    if (Each.After.function(Found.Function) && !Theirs.hasHad(Each.After))
      return Each.Pass == StringRef(Found.Place).split('/').first;
  return false;
}

bool isAbsentFromRelease(ArrayRef<KnownBug> Bugs, const Finding &Found,
                         const Case &C, const OracleSettings &Settings,
                         const Session *Earlier) {
  LLVMUnderTest *LLVM = llvmOf(Bugs);
  // Judging costs more than running, and the two seldom differ at all.
  if (Found.Traits.empty() || !LLVM || !LLVM->release() ||
      !LLVM->differsFromRelease(Found.Evidence.Run, Earlier))
    return false;
  OracleSettings Narrow = Settings;
  Narrow.Only = {Found.Oracle};
  Session S(*LLVM->release());
  // A release that cannot run the case says nothing of it.
  std::optional<Evaluation> There =
      llvm::expectedToOptional(evaluate(C, S, Narrow));
  return There && There->Verdicts[0].second.applied() &&
         !There->find(Found.signature()) &&
         divergesFirst(*LLVM, Found, C, Settings, S);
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
