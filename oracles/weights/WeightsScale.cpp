// weights-scale: a branch's weights are a ratio. If each branch gets a factor
// of its own and the passes make the same code, they leave the same ratios.

#include "oracles/weights/Mixtures.h"
#include "oracles/weights/StepFinding.h"
#include "oracles/weights/Tolerance.h"
#include "llvm/Support/xxhash.h"
#include <numeric>

namespace miscount {

static const Rule RatioRule(
    "weights-scale", "ratio", Rule::Twins,
    "Multiplying the weights of a branch changes no ratio that a pass leaves.");
static const Rule UnprovenRule(
    "weights-scale", "unproven", Rule::Twins,
    "A notice: multiplying the weights of a branch changes a ratio, but no "
    "real run is known to give the weights that the pass was given.");

namespace {
/// How large a twin's weights are.
enum Scale : uint8_t { Largest, Mixed, Moderate, ScaleCount };
} // namespace

/// Empty if no weight of \p M changes.
static std::string rescaled(const ir::Module &M, Scale Wanted) {
  ir::ProfileEdit Edits(M);
  Random Rng(llvm::xxh3_64bits(M.Text) + Wanted);
  for (const ir::Function &F : M.Functions)
    for (WeightSite Site : weightSitesOf(M, F)) {
      if (!Site.hasShares() || Site.IsGuess || Site.I->Opcode == "invoke")
        continue;
      unsigned Bits = Wanted == Largest ? 32
                      : Wanted == Mixed ? Rng.between(16, 32)
                                        : Rng.between(14, 20);
      // Rounding could tip an estimate, so the ratio has to stay exact.
      uint64_t Common = 0;
      for (uint64_t Weight : Site.Weights)
        Common = std::gcd(Common, Weight);
      uint64_t Limit = llvm::maxUIntN(Bits) / 400 * Rng.between(300, 400);
      uint64_t Factor = std::max<uint64_t>(
          1, Limit / (*llvm::max_element(Site.Weights) / Common));
      for (uint64_t &Weight : Site.Weights)
        Weight = Weight / Common * Factor;
      Edits.set(*Site.I, ir::branchWeightsNode(Site.Weights));
    }
  return Edits.empty() ? "" : Edits.apply();
}

/// The way on which the two differ most, and by how much beyond rounding.
static std::pair<unsigned, double> largestGap(const WeightSite &A,
                                              const WeightSite &B) {
  std::pair<unsigned, double> Largest{0, 0};
  double Rounding = 0.02 + 2 / std::min(A.total(), B.total());
  for (unsigned Way = 0; Way < A.ways(); ++Way)
    if (double Gap = std::abs(shareOf(A, Way) - shareOf(B, Way)) - Rounding;
        Gap > Largest.second + 1e-9)
      Largest = {Way, Gap};
  return Largest;
}

/// Whether the passes so far have left both with the same ratios.
static bool haveOneProfile(const Side &A, const Side &B) {
  return llvm::all_of(llvm::zip(A.Sites, B.Sites), [](const auto &Both) {
    const auto &[X, Y] = Both;
    if (!X.hasShares() || !Y.hasShares())
      return X.hasShares() == Y.hasShares();
    return llvm::all_of(llvm::seq(0u, X.ways()),
                        [&X = X, &Y = Y](unsigned Way) {
                          return std::abs(shareOf(X, Way) - shareOf(Y, Way)) <=
                                 0.01 * shareOf(X, Way) + 1e-4;
                        });
  });
}

static double largestWeightIn(const Side &Code) {
  double Largest = 0;
  for (const WeightSite &Site : Code.Sites)
    Largest = std::max(Largest, Site.hasShares() ? Site.total() : 0);
  return Largest;
}

namespace {

struct Comparison {
  PassSteps &Original, &Twin;
  Verdict &Result;

  void compare(Step &First, Step &Second, const WeightSite &Site,
               const WeightSite &Other);
};

} // namespace

void Comparison::compare(Step &First, Step &Second, const WeightSite &Site,
                         const WeightSite &Other) {
  auto [Way, Gap] = largestGap(Site, Other);
  if (Gap <= 0)
    return Result.check(First.placeIn(*Site.Parent));
  // The test is made of the run that is wrong or, failing that, of the one that
  // may have overflowed.
  bool IsTwinWorse =
      largestWeightIn(Second.Before) >= largestWeightIn(First.Before);
  if (const Mixtures &Mixed = First.mixtures(); Mixed.whyUnreal().empty()) {
    const SiteCounts &Index = *First.runs().After;
    double Reached = Index.reached(Site).in(Mixed.exampleCounts());
    // What is left of a count after subtracting nearly all of it is noise.
    if (Reached * Gap < absoluteSlack(Mixed.entries()))
      return Result.excuse("only rounding is left of the count",
                           First.placeIn(*Site.Parent));
    if (bool IsRight = Mixed.allows(Site);
        Second.mixtures().whyUnreal().empty() &&
        IsRight != Second.mixtures().allows(Other))
      IsTwinWorse = IsRight;
  }
  const WeightSite &Worse = IsTwinWorse ? Other : Site;
  const WeightSite &Better = IsTwinWorse ? Site : Other;
  Step &Shown = IsTwinWorse ? Second : First;
  WrongValue Wrong = wrongWeightsAt(Shown, Worse);
  Wrong.HasLargeTwin =
      largestWeightIn((IsTwinWorse ? First : Second).Before) > 1 << 30;
  Wrong.Expected = "the same ratio at any scale";
  Wrong.Proof =
      cat("with the same ratios at another scale it gets ", Better.weightText(),
          "; one way has ", percentText(shareOf(Better, Way)), " there, and ",
          percentText(shareOf(Worse, Way)), " here");
  Wrong.RightValues = {uint64_t(shareOf(Better, Way) * 1000)};
  Wrong.WrongValues = {uint64_t(shareOf(Worse, Way) * 1000)};
  StepReporter(IsTwinWorse ? Twin : Original, Result)
      .bug(RatioRule, UnprovenRule, Shown, Wrong);
}

static void compareWithTwin(Subject &Subj, PassSteps &Original, Scale Wanted,
                            Verdict &Result) {
  Job J = Original.Optimised.Asked;
  J.Modules[0] = rescaled(Original.input(), Wanted);
  if (J.Modules[0].empty()) {
    Result.Reason = "the input has no branch weights";
    return;
  }
  PassSteps Twin(Subj.S.run(J), Subj);
  Comparison Both{Original, Twin, Result};
  for (Step &First : Original.Steps) {
    Step *Second = Twin.stepLike(First);
    if (!Second || !haveOneProfile(First.Before, Second->Before))
      continue;
    for (auto [Site, Other] : llvm::zip(First.After.Sites, Second->After.Sites))
      // Weights that a pass only hands on are the same at any scale.
      if (Site.hasShares() && Other.hasShares() &&
          (First.originsOf(Site).empty() || largestGap(Site, Other).second > 0))
        Both.compare(First, *Second, Site, Other);
  }
}

static Verdict check(Subject &Subj) {
  PassSteps &All = PassSteps::of(Subj);
  if (All.Steps.empty())
    return Verdict::notApplicable(All.whyNone());
  Verdict Result = Verdict::notApplicable(
      "the passes compute no weights, or leave other code at another scale");
  for (Scale Wanted : {Largest, Mixed, Moderate})
    if (Subj.samples(ScaleCount, Wanted))
      compareWithTwin(Subj, All, Wanted, Result);
  return Result;
}

const Oracle &weightsScaleOracle() {
  static const Oracle Self{
      "weights-scale",
      Topic::PassWeights,
      "The ratios that a pass leaves do not depend on the scale of each "
      "branch's weights.",
      {Target::Passes},
      check};
  return Self;
}

} // namespace miscount
