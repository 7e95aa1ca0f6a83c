#include "verdicts/known/Symptoms.h"
#include "oracles/loader/Annotations.h"
#include "verdicts/known/KnownShapes.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

namespace miscount {

/// A branch's weights together, or the total that a call's targets start with.
static uint64_t totalOf(const Finding &Found, ArrayRef<uint64_t> Values) {
  if (StringRef(Found.signature()).contains("call-targets"))
    Values = Values.take_front(1);
  uint64_t Total = 0;
  for (uint64_t Value : Values)
    Total = llvm::SaturatingAdd(Total, Value);
  return Total;
}

static bool isHigher(const Finding &Found, const FailureScope &) {
  return totalOf(Found, Found.WrongValues) > totalOf(Found, Found.RightValues);
}

static bool isLower(const Finding &Found, const FailureScope &) {
  return totalOf(Found, Found.WrongValues) < totalOf(Found, Found.RightValues);
}

/// Lost samples make counts lower. They can move a share either way, neither of
/// two twins is the truth, and some rules compare no counts.
static bool lacksSamples(const Finding &Found, const FailureScope &Scope) {
  // A lost record may have said zero, and propagation then fills its block.
  if (Found.Rule == "samples-ignored" && Found.Place == "edge" &&
      Found.RightValues == std::vector<uint64_t>{1})
    return true;
  // A listed symbol that the profile no longer seems to name counts as cold.
  if (Found.Rule == "no-samples")
    return Found.WrongValues == std::vector<uint64_t>{0};
  return Found.Oracle == "same-profile" || Found.Rule == "promotion-factor" ||
         Found.Rule == "machine-probability" ||
         (Found.RightValues.empty() && Found.WrongValues.empty()) ||
         (Found.Rule == "branch-weight" ? !isHigher(Found, Scope)
                                        : isLower(Found, Scope));
}

/// How far a right count may be off. The entry gets one more than its head
/// samples, and each probe's count passes through a float.
static uint64_t slackOf(const FailureScope &Scope) {
  uint64_t Blocks = 0;
  if (Scope.counts().isProbeBased())
    Scope.anyRelatedFunction([&](const ir::Module &, const ir::Function &F) {
      Blocks += F.Blocks.size();
      return false;
    });
  return 2 + Blocks * (1 + (Scope.largestCount() >> 23));
}

static bool isCutTo32Bits(const Finding &Found, const FailureScope &Scope) {
  if (Found.RightValues.size() != 1 || Found.WrongValues.size() != 1)
    return false;
  // A count that comes from flow is too rough to tell its low bits.
  if (Found.Oracle == "counts-conserved")
    return Found.RightValues[0] > UINT32_MAX * 0.99;
  uint32_t Difference = Found.RightValues[0] - Found.WrongValues[0];
  return std::min<uint32_t>(Difference, -Difference) <= slackOf(Scope);
}

/// The right values are the low and the high half of a sum.
static bool isCutTo64Bits(const Finding &Found, const FailureScope &) {
  return Found.RightValues.size() == 2 &&
         Found.WrongValues == std::vector{Found.RightValues[0]};
}

/// Weights that should saturate are zero, and the others are right.
static bool isZeroForSaturated(const Finding &Found,
                               const FailureScope &Scope) {
  uint64_t Slack = slackOf(Scope);
  return !Found.RightValues.empty() &&
         std::equal(Found.RightValues.begin(), Found.RightValues.end(),
                    Found.WrongValues.begin(), Found.WrongValues.end(),
                    [&](uint64_t Right, uint64_t Wrong) {
                      Right = std::min<uint64_t>(Right, UINT32_MAX);
                      return std::max(Right, Wrong) - std::min(Right, Wrong) <=
                                 Slack ||
                             (Wrong == 0 && Right + Slack >= UINT32_MAX);
                    });
}

static bool isZeroForLargest(const Finding &Found, const FailureScope &) {
  return Found.RightValues.size() == 1 &&
         Found.RightValues[0] >= UINT64_MAX - 1 &&
         totalOf(Found, Found.WrongValues) == 0;
}

/// What is left for a call's other targets fell below zero. It then looks so
/// large that scaling both weights to 32 bits takes the promoted target's to
/// zero.
static bool isWrappedRemainder(const Finding &Found, const FailureScope &) {
  return Found.WrongValues.size() == 2 && Found.WrongValues[0] == 0 &&
         Found.WrongValues[1] >= UINT32_MAX - 1;
}

/// A capacity holds flow back, which may then take any other edge. Counts that
/// are taken for negative can give anything.
static bool isCapped(const Finding &Found, const FailureScope &Scope) {
  return Found.Rule != "entry-count" || Scope.largestCount() >> 61 ||
         isLower(Found, Scope);
}

/// The second right value is what the probe had before it was inlined.
static bool isUnscaled(const Finding &Found, const FailureScope &Scope) {
  // A call's probe is scaled, unless its function has nothing but invokes.
  if (Found.Place == "call" &&
      !Scope.anyRelatedFunction([](const ir::Module &, const ir::Function &F) {
        return callsOnlyByInvoke(F);
      }))
    return false;
  return Found.RightValues.size() == 2 && Found.WrongValues.size() == 1 &&
         Found.WrongValues[0] <= Found.RightValues[1] + 1;
}

static bool listsPromotedTarget(const Finding &Found,
                                const FailureScope &Scope) {
  return llvm::is_contained(Found.WrongValues, PromotedTarget) &&
         !isLower(Found, Scope);
}

/// The values are digests that do not depend on the order of the bytes.
static bool isReordered(const Finding &Found, const FailureScope &) {
  return !Found.RightValues.empty() && Found.RightValues == Found.WrongValues;
}

Symptom findSymptom(StringRef Name) {
  return llvm::StringSwitch<Symptom>(Name)
      .Case("higher", isHigher)
      .Case("lower", isLower)
      .Case("lost-samples", lacksSamples)
      .Case("cut-to-32-bits", isCutTo32Bits)
      .Case("cut-to-64-bits", isCutTo64Bits)
      .Case("zero-for-saturated", isZeroForSaturated)
      .Case("zero-for-largest", isZeroForLargest)
      .Case("wrapped-remainder", isWrappedRemainder)
      .Case("capped", isCapped)
      .Case("unscaled", isUnscaled)
      .Case("promoted-target-listed", listsPromotedTarget)
      .Case("reordered", isReordered)
      .Default(nullptr);
}

} // namespace miscount
