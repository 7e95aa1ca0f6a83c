#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/loader/Annotations.h"
#include "oracles/loader/BlockSamples.h"
#include "oracles/loader/LoadedProfile.h"
#include "oracles/loader/LoaderPins.h"
#include "oracles/loader/TrueFlow.h"
#include "oracles/loader/flow/Heuristics.h"
#include "llvm/Support/MathExtras.h"

namespace miscount {

namespace {

class FunctionChecker {
public:
  FunctionChecker(Subject &Subj, const Run &Loaded,
                  const LoadedProfile &Attribution, const ir::Function &F)
      : Subj(Subj), Loaded(Loaded), M(Loaded.module()),
        Attribution(Attribution), F(F),
        FunctionSamples(*Attribution.samplesOf(F)) {}

  void check(std::optional<bool> Profi, Verdict &Result);

private:
  std::optional<std::vector<uint64_t>> trueTargets(const Annotation &A) const;
  std::optional<std::vector<uint64_t>> trueValues(const Annotation &A) const;
  const HeuristicReach &reach();
  StringRef excuseFor(const Annotation &Actual, ArrayRef<uint64_t> TrueValues);
  bool hasWrapped(const Annotation &Actual, ArrayRef<uint64_t> TrueValues,
                  bool IsExcused) const;
  Finding describe(const Annotation &Actual, ArrayRef<uint64_t> TrueValues,
                   StringRef Heuristic, bool HasWrapped) const;
  void checkSelfEdge(const Annotation &Actual, Verdict &Result);

  Subject &Subj;
  const Run &Loaded;
  const ir::Module &M;
  const LoadedProfile &Attribution;
  const ir::Function &F;
  const Samples &FunctionSamples;
  std::optional<TrueFlow> Truth;
  std::optional<HeuristicReach> Reach;
  bool Profi = false, HasSharedProbes = false;
};

} // namespace

std::optional<std::vector<uint64_t>>
FunctionChecker::trueTargets(const Annotation &A) const {
  const ir::Location &At = M.location(A.Instruction->Dbg);
  const Samples *Context = Attribution.contextOf(FunctionSamples, At);
  if (At.empty() || !Context || HasSharedProbes ||
      A.Block->Label.starts_with("if.false.orig_indirect"))
    return std::nullopt;
  Site Key = Attribution.siteOf(At[0]);
  auto Line = Context->Body.find(Key);
  if (Line == Context->Body.end() || Context->Inlinees.count(Key))
    return std::nullopt;

  std::vector<std::pair<uint64_t, uint64_t>> ByCount;
  uint64_t Total = 0;
  for (const auto &[Callee, Count] : Line->second.Targets) {
    ByCount.emplace_back(Count, guidOf(Callee));
    Total = llvm::SaturatingAdd(Total, Count);
  }
  size_t Kept = MaxPromotionsPin.numberIn(Subj.C.Flags);
  if (!Total || Total == UINT64_MAX || !Kept ||
      llvm::is_contained(A.Values, PromotedTarget))
    return std::nullopt;
  llvm::sort(ByCount, std::greater<>());
  ByCount.resize(std::min(Kept, ByCount.size()));
  std::vector<uint64_t> Values = {Total};
  for (auto [Count, Guid] : ByCount) {
    // Nothing is promised about the order of equal counts, or about zeros.
    if (Count == 0 ||
        llvm::count(llvm::make_second_range(Line->second.Targets), Count) > 1)
      return std::nullopt;
    Values.insert(Values.end(), {Guid, Count});
  }
  return Values;
}

/// The values before they are cut to their field. Absent if any will do.
std::optional<std::vector<uint64_t>>
FunctionChecker::trueValues(const Annotation &A) const {
  unsigned Block = A.Block ? A.Block - F.Blocks.data() : 0;
  uint64_t Count = *Truth->Counts.Blocks[Block];
  const FlagList &Flags = Subj.C.Flags;
  bool MarksColdCalls =
      OverwriteWeightsPin.isOnIn(Flags) || BlockAccuratePin.isOnIn(Flags);
  if (Count <= Truth->Slack &&
      (Truth->Slack || !MarksColdCalls || A.Kind != Annotation::Call))
    return std::nullopt;
  // The calls are scaled along with the entry count, by a rounded factor.
  if (uint64_t Added = Attribution.unmergedEntriesOf(F);
      Added && A.Kind != Annotation::Branch)
    return A.Kind == Annotation::Entry && !((Count | Added) >> 62)
               ? std::optional(std::vector{Count + Added})
               : std::nullopt;
  if (A.Kind == Annotation::Targets)
    return trueTargets(A);
  if (A.Kind == Annotation::Call && !M.function(A.Instruction->Callee))
    return std::nullopt;
  if (A.Kind != Annotation::Branch)
    return std::vector{Count};
  if (!OverwriteWeightsPin.isOnIn(Flags) &&
      (Attribution.hadWeights(*A.Instruction) || endsInPromotion(F, *A.Block)))
    return std::nullopt;

  std::vector<uint64_t> Weights;
  llvm::SmallDenseMap<unsigned, unsigned> Repeats, Served;
  for (unsigned To : A.Block->Successors)
    ++Repeats[To];
  for (unsigned To : A.Block->Successors) {
    uint64_t Edge = Truth->edge(Block, To);
    // An edge that saturates has no shares that could be right.
    if (Profi && Repeats[To] > 1 && Edge > UINT32_MAX)
      return std::nullopt;
    Weights.push_back(Profi ? Edge / Repeats[To] +
                                  (Served[To]++ < Edge % Repeats[To])
                            : Edge + 1);
  }
  return Weights;
}

static bool isNear(uint64_t A, uint64_t B, uint64_t Slack) {
  return std::max(A, B) - std::min(A, B) <= Slack;
}

static std::vector<uint64_t> saturated(const Annotation &A,
                                       std::vector<uint64_t> Values) {
  if (A.Kind == Annotation::Branch || A.Kind == Annotation::Call)
    for (uint64_t &Value : Values)
      Value = std::min<uint64_t>(Value, UINT32_MAX);
  return Values;
}

/// Whether \p Actual is within \p Slack of what its field holds of the truth.
static bool agrees(const Annotation &Actual, ArrayRef<uint64_t> TrueValues,
                   uint64_t Slack) {
  std::vector<uint64_t> Cut = saturated(Actual, TrueValues);
  return std::equal(
      Cut.begin(), Cut.end(), Actual.Values.begin(), Actual.Values.end(),
      [&](uint64_t A, uint64_t B) { return isNear(A, B, Slack); });
}

const Rule
    EntryCountRule("true-counts", "entry-count", Rule::Mirror,
                   "The entry count is the training run's: the head samples "
                   "plus one, or with profi the entry block's count. Where "
                   "merging is unclear, it lies within what may be merged.",
                   "SampleProfileLoaderBaseImpl::initWeightPropagation",
                   loaderPinsAnd({IterationsPin}));
static const Rule BranchWeightRule(
    "true-counts", "branch-weight", Rule::Mirror,
    "A branch weight is its edge's count plus one. With profi it is the count, "
    "shared evenly among repeated successors.",
    "SampleProfileLoader::generateMDProfMetadata",
    loaderPinsAnd({IterationsPin}));
static const Rule
    CallCountRule("true-counts", "call-count", Rule::Mirror,
                  "A direct call has its block's count.",
                  "SampleProfileLoader::generateMDProfMetadata",
                  loaderPinsAnd({IterationsPin, BlockAccuratePin}));
static const Rule
    CallTargetsRule("true-counts", "call-targets", Rule::Mirror,
                    "An indirect call lists its hottest targets, with their "
                    "counts and the total.",
                    "SampleProfileLoader::generateMDProfMetadata",
                    loaderPinsAnd({IterationsPin, MaxPromotionsPin}));
static const Rule BranchWeightWrapsRule(
    "true-counts", "branch-weight-wraps", Rule::Invariant,
    "A branch weight that is too large for 32 bits saturates.",
    loaderPinsAnd({IterationsPin}));
static const Rule
    CallCountWrapsRule("true-counts", "call-count-wraps", Rule::Invariant,
                       "A call count that is too large for 32 bits saturates.",
                       loaderPinsAnd({IterationsPin, BlockAccuratePin}));

static const Rule &ruleFor(Annotation::KindType Kind) {
  static const Rule *const Rules[] = {&EntryCountRule, &BranchWeightRule,
                                      &CallCountRule, &CallTargetsRule};
  return *Rules[Kind];
}

/// Most functions have no mismatch, and so never need it.
const HeuristicReach &FunctionChecker::reach() {
  return Reach ? *Reach : Reach.emplace(*Truth, Profi, &F);
}

/// The notice of a heuristic that may have caused this mismatch, if any.
StringRef FunctionChecker::excuseFor(const Annotation &Actual,
                                     ArrayRef<uint64_t> TrueValues) {
  unsigned Block = Actual.Block ? Actual.Block - F.Blocks.data() : 0;
  // These come straight from the profile, as a sampled block keeps a count.
  if (!Profi &&
      (Actual.Kind == Annotation::Entry ||
       (Actual.Kind == Annotation::Targets && Truth->IsSampled[Block])))
    return "";
  auto [Notice, Most] = Actual.Kind == Annotation::Branch
                            ? reach().onEdgesFrom(Block)
                            : reach().onBlock(Block);
  uint64_t Count = *Truth->Counts.Blocks[Block];
  // A block that is emptied is not annotated, and a call's count may be cut.
  bool MayBeAnything = Count <= Most || (Actual.Kind == Annotation::Call &&
                                         Count + Most > UINT32_MAX);
  return MayBeAnything || (Actual.Kind != Annotation::Targets &&
                           agrees(Actual, TrueValues, Most))
             ? Notice
             : "";
}

bool FunctionChecker::hasWrapped(const Annotation &Actual,
                                 ArrayRef<uint64_t> TrueValues,
                                 bool IsExcused) const {
  if (Actual.Values.size() != TrueValues.size())
    return false;
  std::vector<uint64_t> Expected = saturated(Actual, TrueValues);
  for (auto [Value, Cut, Whole] :
       llvm::zip(Actual.Values, Expected, TrueValues)) {
    if (llvm::SaturatingAdd(Whole, Truth->Slack) < UINT32_MAX ||
        isNear(Value, Cut, Truth->Slack))
      continue;
    // A heuristic may have changed the count before it was cut.
    uint32_t Distance = Whole - Value;
    bool IsCut =
        !IsExcused || std::min<uint32_t>(Distance, -Distance) <= Truth->Slack;
    // Where profi avoids an edge, it gives a weight of zero at any scale.
    bool IsZeroed = Value == 0 && !(Profi && IsExcused);
    if (Actual.Kind == Annotation::Call
            ? IsCut
            : Actual.Kind == Annotation::Branch && IsZeroed)
      return true;
  }
  return false;
}

Finding FunctionChecker::describe(const Annotation &Actual,
                                  ArrayRef<uint64_t> TrueValues,
                                  StringRef Heuristic, bool HasWrapped) const {
  Annotation Expected = Actual;
  Expected.Values = saturated(Actual, TrueValues);
  Finding Found{
      Finding::Bug,
      ruleFor(Actual.Kind).name(),
      "",
      explain(Actual.where(), Expected.valueText(), Actual.valueText()),
      {Loaded.Asked, Expected.checks()}};
  if (HasWrapped) {
    Found.Rule = Actual.Kind == Annotation::Call ? CallCountWrapsRule.name()
                                                 : BranchWeightWrapsRule.name();
  } else if (!Heuristic.empty()) {
    Found.Kind = Finding::Notice;
    Found.Rule = Heuristic.str();
  } else if (Actual.Kind == Annotation::Entry &&
             Attribution.unmergedEntriesOf(F)) {
    Found.Place = "unmerged";
  } else if (Profi) {
    Found.Place = "profi";
  }
  return inFunction(F.Name, std::move(Found), TrueValues, Actual.Values);
}

/// Where propagation guesses a self edge, the guess still has a bound.
void FunctionChecker::checkSelfEdge(const Annotation &Actual, Verdict &Result) {
  unsigned Block = Actual.Block - F.Blocks.data();
  ArrayRef<unsigned> Successors = Actual.Block->Successors;
  size_t Slot = llvm::find(Successors, Block) - Successors.begin();
  if (Slot >= Actual.Values.size() || !trueValues(Actual))
    return;
  uint64_t Most = llvm::SaturatingAdd(
      reach().mostOnSelfEdge(Block).value_or(UINT64_MAX), Truth->Slack + 1);
  if (Actual.Values[Slot] <= Most)
    return;
  Annotation Expected = Actual;
  Expected.Values[Slot] = Most;
  Result.report(
      inFunction(F.Name,
                 {Finding::Bug,
                  BranchWeightRule.name(),
                  "self-edge",
                  explain(Actual.where(),
                          cat("at most ", Most,
                              " back to itself, as the rest comes from above"),
                          Actual.valueText()),
                  {Loaded.Asked, Expected.checks()}},
                 Expected.Values, Actual.Values));
}

void FunctionChecker::check(std::optional<bool> UsesProfi, Verdict &Result) {
  std::optional<BlockSamples> Sampled = BlockSamples::of(Attribution, F);
  if (!Sampled) {
    Result.leaveUndecided("it has probes or inlined code without a record",
                          {F.Name});
    return;
  }
  HasSharedProbes = Sampled->HasSharedProbes;
  // Where that is unknown, branches are left out below.
  Profi = UsesProfi.value_or(false);
  Truth = TrueFlow::solve(FlowGraph::of(F), std::move(Sampled->Counts),
                          FunctionSamples, Profi);
  if (!Truth) {
    Result.leaveUndecided(
        "its samples fit no single run, as is usual for sampled counts",
        {F.Name});
    return;
  }
  Truth->Slack += HasSharedProbes ? F.Blocks.size() : 0;

  std::vector<Annotation> Annotations = annotationsOf(M, F);
  for (const Annotation &Actual : Annotations)
    if (UsesProfi == false && Actual.Kind == Annotation::Branch)
      checkSelfEdge(Actual, Result);
  bool HasNotice = false;
  for (const Annotation &Actual : Annotations) {
    std::optional<std::vector<uint64_t>> TrueValues = trueValues(Actual);
    if (!TrueValues || (!UsesProfi && Actual.Kind == Annotation::Branch))
      continue;
    Result.check({F.Name});
    if (agrees(Actual, *TrueValues, Truth->Slack))
      continue;
    StringRef Heuristic = excuseFor(Actual, *TrueValues);
    bool IsExcused = !Heuristic.empty();
    bool HasWrapped = hasWrapped(Actual, *TrueValues, IsExcused);
    if (!HasWrapped && IsExcused && std::exchange(HasNotice, true))
      continue;
    Result.report(describe(Actual, *TrueValues, Heuristic, HasWrapped));
    // One wrong count spreads over the function, and is one finding.
    if (!HasWrapped && !IsExcused)
      return;
  }
}

void checkIRCounts(Subject &Subj, Verdict &Result) {
  LoaderRuns Runs = runLoader(Subj, /*Alone=*/true);
  Result.Reason = Runs.Problem.str();
  if (!Runs.Loaded)
    return;
  const LoadedProfile &Attribution = LoadedProfile::of(Subj, *Runs.Loaded);
  Result.Reason = Attribution.Problem.empty()
                      ? "the profile determines no function's counts"
                      : Attribution.Problem.str();
  std::optional<bool> Profi = usesProfi(Subj);
  for (const ir::Function &F : Runs.Loaded->module().Functions)
    if (Attribution.samplesOf(F))
      FunctionChecker(Subj, *Runs.Loaded, Attribution, F).check(Profi, Result);
    else if (wasAnnotated(Attribution.Prepared, Attribution.Loaded, F))
      Result.leaveUndecided(Attribution.Problem.empty()
                                ? "its samples depend on the order of "
                                  "loading, on a promoted call "
                                  "or on stale matching"
                                : Attribution.Problem,
                            {F.Name});
  if (Profi == false)
    checkSampledEntryCounts(Subj, *Runs.Loaded, Result);
}

} // namespace miscount
