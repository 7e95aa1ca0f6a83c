#include "verdicts/Replay.h"
#include "BuildConfig.h"
#include "harness/Death.h"
#include "oracles/diff/Comparison.h"
#include "llvm/Support/MemoryBuffer.h"

namespace miscount {

bool isDeath(StringRef Oracle) {
  return Oracle == "crash" || Oracle == "hang" || Oracle == "valid-output";
}

Expected<Evaluation> evaluateFor(StringRef Signature, const Case &C, Session &S,
                                 const OracleSettings &Oracles) {
  StringRef Name = Signature.split('/').first;
  OracleSettings Narrow = Oracles;
  if (!Name.empty())
    Narrow.Only = {Name.str()};
  Expected<Evaluation> Eval = evaluate(C, S, Narrow);
  if (Eval && isDeath(Name) && !Eval->find(Signature))
    return evaluate(C, S, Oracles);
  return Eval;
}

bool isAssertion(StringRef Signature) {
  return Signature.starts_with("crash/assertion") ||
         Signature.starts_with("crash/unreachable");
}

static bool hasSanitizer(const Harness &LLVM) {
  if (isThisBuild(LLVM))
    return MISCOUNT_ASAN || MISCOUNT_UBSAN;
  // Each sanitizer's runtime has this word, and LLVM itself does not.
  auto Tool = llvm::MemoryBuffer::getFile(LLVM.ToolFolder + "/opt");
  return Tool && (*Tool)->getBuffer().contains("DEADLYSIGNAL");
}

StringRef whyCannotShow(Harness &LLVM, StringRef Signature,
                        const KnownBug *Bug) {
  bool HasRecompiledFiles =
      isThisBuild(LLVM) ? MISCOUNT_RECOMPILED_FILES : !fixesIn(LLVM).empty();
  if (isAssertion(Signature) && !HasRecompiledFiles &&
      !LLVM.knowsOption("debug-only"))
    return "it has no assertions";
  if (Bug && Bug->IsOutsideFilesUnderTest && !MISCOUNT_STOCK_ASSERTIONS &&
      (HasRecompiledFiles || !LLVM.knowsOption("debug-only")))
    return "it has no assertions in that file";
  // The case of a bug with a fix is tested to fail without one.
  if (Bug && Bug->IsMemoryError && !hasSanitizer(LLVM) &&
      !llvm::is_contained(fixesIn(LLVM), Bug->Name))
    return "only a sanitizer is sure to show this memory error";
  if (Signature.starts_with("crash/sanitizer") && !hasSanitizer(LLVM))
    return "it has no sanitizer";
  return "";
}

unsigned triesFor(StringRef Signature) {
  // This oracle repeats each run several times itself.
  if (Signature.starts_with("determinism"))
    return TriesForErraticFailure / 2;
  // A memory error kills only some runs, depending on where the heap lies.
  bool MayBeMemoryError =
      Signature.starts_with("crash") && !isAssertion(Signature);
  return MayBeMemoryError ? TriesForErraticFailure : 1;
}

static Replay replayOnce(const Replayer &Given, const Case &C,
                         StringRef Signature) {
  Session S(Given.LLVM);
  Expected<Evaluation> Eval =
      evaluateFor(Given.Only ? "" : Signature, C, S, Given.Oracles);
  if (!Eval)
    return {Replay::CannotTell, toString(Eval.takeError())};
  auto IsIt = [&](const Finding &Found) {
    return !Given.Only || Given.Only->resembles(Found);
  };
  if (const Finding *Same = Eval->find(Signature); Same && IsIt(*Same))
    return {Replay::Fails, "", *Same};
  std::optional<Finding> Alike;
  if (Given.Only)
    Eval->forEachFinding([&](const Finding &Found) {
      if (!Alike && IsIt(Found))
        Alike = Found;
    });
  if (Alike)
    return {Replay::Fails, "", Alike};

  for (const Finding &Found : Eval->findings()) {
    if (!isSameFailure(Signature, Found.signature()))
      continue;
    if (Given.Only)
      return {Replay::CannotTell,
              "it fails in another way: " + Found.signature()};
    const KnownBug *Bug = matchKnownBug(Given.KnownBugs, Found);
    if (Bug && !llvm::is_contained(Bug->Signatures, Signature))
      return {Replay::CannotTell, "it meets the known bug " + Bug->Name};
    return {Replay::Fails, "", Found};
  }
  // A run that died first may never have come to the failure.
  for (const Run &Past : S.history())
    if (!Past.finished() && Past.Seen.Ending != Observation::Rejected &&
        isDeath(Signature.split('/').first))
      return {Replay::CannotTell,
              "it fails in another way: " + describeDeath(Past.Seen).Message};
  if (StringRef Why = whyCannotShow(Given.LLVM, Signature, Given.Only);
      !Why.empty())
    return {Replay::CannotTell, Why.str()};
  for (const auto &[Checker, Outcome] : Eval->Verdicts) {
    if (Checker->Name != Signature.split('/').first)
      continue;
    bool IsUnwatched =
        llvm::any_of(S.history(), [&Reason = Outcome.Reason](const Run &Past) {
          return !Past.Seen.WhyUnwatched.empty() &&
                 StringRef(Reason).ends_with(Past.Seen.WhyUnwatched);
        });
    // That the IR's counts were right says nothing of the machine code's.
    if (Outcome.applied() && !(IsUnwatched && Signature.contains("/machine")))
      return {Replay::Passes};
    return {Replay::CannotTell, "the oracle does not apply: " + Outcome.Reason,
            std::nullopt, false, IsUnwatched};
  }
  return {Replay::CannotTell, "the oracle does not apply"};
}

Replay Replayer::replay(ArrayRef<Case> Cases, StringRef Signature,
                        unsigned Tries) const {
  Expected<const Oracle *> Checker = findOracle(Signature.split('/').first);
  if (!Checker)
    return {Replay::CannotTell, toString(Checker.takeError())};
  std::optional<Replay> Best;
  for (const Case &C : Cases) {
    if (!llvm::is_contained((*Checker)->Targets, C.Kind))
      continue;
    Replay Result{Replay::Passes};
    for (unsigned Try = 0; Try < std::max(Tries, triesFor(Signature)) &&
                           Result.State == Replay::Passes;
         ++Try) {
      Result = replayOnce(*this, C, Signature);
      Result.HasPassedToo = Try > 0;
    }
    if (Result.State == Replay::Fails)
      return Result;
    // A user's file gives a case for each target, and few oracles apply to all.
    if (!Best || Result.State == Replay::Passes)
      Best = Result;
  }
  return Best.value_or(Replay{Replay::CannotTell, "the oracle does not apply"});
}

} // namespace miscount
