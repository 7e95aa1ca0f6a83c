
#include "oracles/loader/Annotations.h"
#include "oracles/loader/LoadedProfile.h"
#include "oracles/loader/TrueFlow.h"

#include "oracles/loader/BlockSamples.h"
#include "oracles/loader/flow/FlowStructure.h"
#include "llvm/Support/MathExtras.h"

namespace miscount {

namespace {

class FunctionChecker {
public:
  FunctionChecker(Subject &Subj, const Run &Loaded, const LoadedProfile &Given,
                  const ir::Function &F)
      : Subj(Subj), Loaded(Loaded), M(Loaded.module()), Given(Given), F(F),
        Own(*Given.samplesOf(F)) {}

  void check(std::optional<bool> Profi, Verdict &Result);

private:
  std::optional<std::vector<uint64_t>> trueTargets(const Annotation &A) const;
  std::optional<std::vector<uint64_t>> trueValues(const Annotation &A) const;
  Finding describe(const Annotation &Actual, std::vector<uint64_t> Right) const;

  Subject &Subj;
  const Run &Loaded;
  const ir::Module &M;
  const LoadedProfile &Given;
  const ir::Function &F;
  const Samples &Own;
  std::optional<TrueFlow> Truth;
  bool Profi = false, HasSharedProbes = false;
};

} // namespace

std::optional<std::vector<uint64_t>>
FunctionChecker::trueTargets(const Annotation &A) const {
  const ir::Location &At = M.location(A.Instruction->Dbg);
  const Samples *Context = Given.contextOf(Own, At);
  if (At.empty() || !Context || HasSharedProbes ||
      A.Block->Label.starts_with("if.false.orig_indirect"))
    return std::nullopt;
  Site Key = Given.siteOf(At[0]);
  auto Line = Context->Body.find(Key);
  if (Line == Context->Body.end() || Context->Inlinees.count(Key))
    return std::nullopt;

  std::vector<std::pair<uint64_t, uint64_t>> ByCount;
  uint64_t Total = 0;
  for (const auto &[Callee, Count] : Line->second.Targets) {
    ByCount.emplace_back(Count, guidOf(Callee));
    Total = llvm::SaturatingAdd(Total, Count);
  }
  size_t Kept = leadingNumber(
      Subj.C.Flags.value("sample-profile-icp-max-prom").value_or("3"));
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
  bool MarksColdCalls = Flags.isOn("overwrite-existing-weights") ||
                        Flags.isOn("profile-sample-block-accurate");
  if (Count <= Truth->Slack &&
      (Truth->Slack || !MarksColdCalls || A.Kind != Annotation::Call))
    return std::nullopt;
  if (A.Kind == Annotation::Targets)
    return trueTargets(A);
  if (A.Kind == Annotation::Call && !M.function(A.Instruction->Callee))
    return std::nullopt;
  if (A.Kind != Annotation::Branch)
    return std::vector{Count};
  if (!Flags.isOn("overwrite-existing-weights") &&
      (Given.hadWeights(*A.Instruction) || endsInPromotion(F, *A.Block)))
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

Finding FunctionChecker::describe(const Annotation &Actual,
                                  std::vector<uint64_t> Right) const {
  Annotation Expected = Actual;
  Expected.Values = saturated(Actual, Right);
  Finding Found{
      Finding::Bug,
      Actual.kindName().str(),
      Profi ? "profi" : "",
      explain(Actual.where(), Expected.valueText(), Actual.valueText()),
      {Loaded.Asked, Expected.checks()}};
  if (Actual.Values.size() == Right.size())
    for (auto [Seen, Cut, Whole] :
         llvm::zip(Actual.Values, Expected.Values, Right))
      if (Whole + Truth->Slack >= UINT32_MAX &&
          Actual.Kind != Annotation::Entry &&
          Actual.Kind != Annotation::Targets &&
          !isNear(Seen, Cut, Truth->Slack) &&
          (Actual.Kind == Annotation::Call || Seen == 0)) {
        Found.Rule += "-wraps";
        Found.Place.clear();
        return Found;
      }

  StringRef Heuristic =
      Profi ? "" : distortingHeuristic(Truth->Graph, Truth->Counts);
  // profi keeps flow away from unwinding and from unreachable, whatever the
  // profile says.
  for (auto [B, Count] : llvm::zip(F.Blocks, Truth->Counts.Blocks))
    if (Profi && ((*Count && B.terminator().Opcode == "unreachable") ||
                  (B.terminator().Opcode == "invoke" &&
                   Truth->edge(&B - F.Blocks.data(), B.Successors[1]))))
      Heuristic = "unlikely-edge";
  if (!Heuristic.empty()) {
    Found.Kind = Finding::Notice;
    Found.Rule = Heuristic.str();
    Found.Place.clear();
  }
  return Found;
}

void FunctionChecker::check(std::optional<bool> UsesProfi, Verdict &Result) {
  std::optional<BlockSamples> Sampled = BlockSamples::of(Given, F);
  if (!Sampled)
    return;
  HasSharedProbes = Sampled->HasSharedProbes;
  Profi = UsesProfi.value_or(false);
  Truth =
      TrueFlow::solve(FlowGraph::of(F), std::move(Sampled->Counts), Own, Profi);
  if (!Truth)
    return;
  Truth->Slack += HasSharedProbes ? F.Blocks.size() : 0;

  for (const Annotation &Actual : annotationsOf(M, F)) {
    std::optional<std::vector<uint64_t>> Right = trueValues(Actual);
    if (!Right || (!UsesProfi && Actual.Kind == Annotation::Branch))
      continue;
    ++Result.Checked;
    std::vector<uint64_t> Cut = saturated(Actual, *Right);
    if (std::equal(
            Cut.begin(), Cut.end(), Actual.Values.begin(), Actual.Values.end(),
            [&](uint64_t A, uint64_t B) { return isNear(A, B, Truth->Slack); }))
      continue;
    Finding Found = describe(Actual, *Right);
    bool IsLocal = StringRef(Found.Rule).ends_with("-wraps");
    Result.report(std::move(Found));
    // One wrong count spreads over the function, and is one finding.
    if (!IsLocal)
      return;
  }
}

void checkIRCounts(Subject &Subj, Verdict &Result) {
  LoaderRuns Runs = runLoader(Subj, /*Alone=*/true);
  Result.Reason = Runs.Problem.str();
  if (!Runs.Loaded)
    return;
  const LoadedProfile &Given = LoadedProfile::of(Subj, *Runs.Loaded);
  Result.Reason = Given.Problem.empty()
                      ? "the profile determines no function's counts"
                      : Given.Problem.str();
  std::optional<bool> Profi = usesProfi(Subj);
  for (const ir::Function &F : Runs.Loaded->module().Functions)
    if (Given.samplesOf(F))
      FunctionChecker(Subj, *Runs.Loaded, Given, F).check(Profi, Result);
}

} // namespace miscount
