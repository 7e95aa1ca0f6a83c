// An indirect call's total is shared out among its promoted targets, its listed
// ones and the rest, and a copy of the call gets its share of each.
#include "formats/ir/Discriminator.h"
#include "oracles/CheckValues.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/loader/LoaderPins.h"
#include "oracles/loader/flow/FlowChecks.h"
#include "llvm/Support/MD5.h"
#include <cmath>

namespace miscount {

namespace {

/// An indirect call, and what the profile says of all its copies together.
class IndirectCall {
public:
  IndirectCall(const LoadedFunction &Annotated, const Annotation &Call,
               const Samples &Context, const ir::Frame &At);

  /// \p Tests are the blocks that compare the pointer with promoted targets.
  void checkPromotions(ArrayRef<const ir::Block *> Tests,
                       Verdict &Result) const;
  void checkTargets(size_t Promotions, Verdict &Result) const;

private:
  uint64_t shared(uint64_t Count) const { return Count * Percent / 100; }
  bool isNear(uint64_t A, uint64_t B) const {
    uint64_t Slack = Percent == 100 ? 0 : 4 + Targets.size();
    return std::max(A, B) - std::min(A, B) <=
           Slack + (Annotated.Attribution.ByProbe ? A >> 22 : 0);
  }
  void checkFactor(const ir::Block &Test, uint64_t Count,
                   Verdict &Result) const;

  const LoadedFunction &Annotated;
  const Annotation &Call;
  unsigned Percent = 100;
  /// By GUID.
  std::map<uint64_t, uint64_t> Targets;
  uint64_t Nested = 0, Total = 0;
};

} // namespace

IndirectCall::IndirectCall(const LoadedFunction &Annotated,
                           const Annotation &Call, const Samples &Context,
                           const ir::Frame &At)
    : Annotated(Annotated), Call(Call) {
  if (Annotated.Attribution.ByProbe)
    Percent = callProbe(At.Discriminator)->Percent;
  Site Key = Annotated.Attribution.siteOf(At);
  if (Context.Body.count(Key))
    for (const auto &[Callee, Count] : Context.Body.at(Key).Targets)
      Total += Targets[guidOf(Callee)] = Count;
  if (Context.Inlinees.count(Key))
    for (const auto &[Callee, Inlinee] : Context.Inlinees.at(Key))
      Nested +=
          estimateEntries(Inlinee, Annotated.Attribution.ContextSensitive);
  // A context-sensitive profile lists its contexts among the targets too.
  Total = Annotated.Attribution.ContextSensitive ? std::exchange(Nested, 0)
                                                 : Total + Nested;
}

static const Rule PromotionFactorRule(
    "flow", "promotion-factor", Rule::Mirror,
    "A promoted call that is not inlined has its target's share of the probe.",
    "SampleProfileLoader::tryPromoteAndInlineCandidate",
    loaderPinsAnd({PriorityInlinerPin}));

/// A promoted call that is not inlined keeps its target's share of the probe.
void IndirectCall::checkFactor(const ir::Block &Test, uint64_t Count,
                               Verdict &Result) const {
  const ir::Module &M = Annotated.Attribution.Loaded;
  const ir::Location &Original = M.location(Call.Instruction->Dbg);
  for (const ir::Instruction &I :
       Annotated.F.Blocks[Test.Successors[0]].Instructions) {
    const ir::Location &At = M.location(I.Dbg);
    if (!I.isCall() || At.size() != Original.size() ||
        At[0].Function != Original[0].Function ||
        !(siteOf(At[0], true) == siteOf(Original[0], true)))
      continue;
    double Share = 100.0 * Count / Total;
    uint32_t Actual = callProbe(At[0].Discriminator)->Percent;
    if (std::abs(Actual - Share) > 1.01)
      Result.report(inFunction(
          Annotated.F.Name,
          {Finding::Bug,
           PromotionFactorRule.name(),
           inlinesByPriority(Annotated.Subj) ? "" : "without-priority",
           explain(cat("the probe of the promoted call to ", I.Callee, " in ",
                       Annotated.F.Name),
                   cat(unsigned(Share), "%, as it has ", Count, " of ", Total,
                       " calls"),
                   cat(Actual, "%")),
           {Annotated.Loaded.Asked,
            checksOfFactor(M, Annotated.F, I, Share - 1.01, Share + 1.01)}},
          {uint64_t(Share)}, {Actual}));
  }
}

static const Rule
    PromotionTotalRule("flow", "promotion-total", Rule::Mirror,
                       "Promoting an indirect call shares out exactly its "
                       "total, or a copy's share of that.",
                       "SampleProfileLoader::tryPromoteAndInlineCandidate",
                       loaderPinsAnd({PriorityInlinerPin}));

void IndirectCall::checkPromotions(ArrayRef<const ir::Block *> Tests,
                                   Verdict &Result) const {
  if (!Total || (Percent != 100 && !inlinesByPriority(Annotated.Subj)))
    return;
  uint64_t Remaining = shared(Total);
  for (const ir::Block *Test : Tests) {
    Annotation Split{
        Annotation::Branch, &Annotated.F, Test, &Test->terminator(),
        Annotated.Attribution.Loaded.branchWeights(Test->terminator())};
    if (Split.Values.size() != 2)
      return;
    Result.check({Annotated.F.Name});
    Annotation Expected = Split;
    Expected.Values[1] = Remaining -= std::min(Remaining, Split.Values[0]);
    if (!isNear(Remaining, Split.Values[1]))
      return Result.report(
          inFunction(Annotated.F.Name,
                     {Finding::Bug,
                      PromotionTotalRule.name(),
                      "",
                      explain(Split.where() + ", which promotes a call",
                              Expected.valueText(), Split.valueText()),
                      {Annotated.Loaded.Asked, Expected.checks()}},
                     Expected.Values, Split.Values));
    if (Annotated.Attribution.ByProbe &&
        Annotated.Subj.S.LLVM.capabilities().ProfiForRichProfiles)
      checkFactor(*Test, Split.Values[0], Result);
  }
}

static const Rule
    CallTargetsRule("flow", "call-targets", Rule::Mirror,
                    "An indirect call marks each promoted target, lists the "
                    "hottest others, and has the right total.",
                    "updateIDTMetaData",
                    loaderPinsAnd({PriorityInlinerPin, MaxPromotionsPin}));

void IndirectCall::checkTargets(size_t Promotions, Verdict &Result) const {
  // A call in a block that never ran gets no counts.
  if (Call.Values.empty() || !Call.Values[0])
    return;
  Annotation Expected = Call;
  Expected.Values = {shared(Nested)};
  std::map<uint64_t, uint64_t> Remaining = Targets;
  std::vector<uint64_t> Listed;
  bool HasSuffix = false;
  for (size_t At = 1; At + 1 < Call.Values.size(); At += 2) {
    if (Call.Values[At + 1] != PromotedTarget) {
      Listed.push_back(Call.Values[At]);
      continue;
    }
    Expected.Values.insert(Expected.Values.end(),
                           {Call.Values[At], PromotedTarget});
    // The mark may have the target's name in the profile, or its symbol.
    if (Remaining.erase(Call.Values[At]))
      continue;
    for (const ir::Function &Callee : Annotated.Attribution.Loaded.Functions)
      if (llvm::MD5Hash(Callee.Name) == Call.Values[At] &&
          Remaining.erase(guidOf(profileNameOf(Callee))))
        HasSuffix |= profileNameOf(Callee) != Callee.Name;
  }
  Result.check({Annotated.F.Name});
  if (size_t Marks = Expected.Values.size() / 2; Marks != Promotions)
    return Result.report(inFunction(
        Annotated.F.Name,
        {Finding::Bug, CallTargetsRule.name(), "promoted",
         explain(Call.where(), cat(Promotions, " targets marked as promoted"),
                 cat(Marks)),
         Annotated.require(
             Call, cat(", i32 0, i64 {{[0-9]+(, i64 -?[0-9]+, i64 -1){",
                       Promotions, "}(, i64 -?[0-9]+, i64 [0-9]+)*[}]}}"))}));

  // Nothing is promised about the order of equal counts, or about zeros.
  std::vector<std::pair<uint64_t, uint64_t>> ByCount(Remaining.begin(),
                                                     Remaining.end());
  llvm::sort(ByCount, [&](const auto &A, const auto &B) {
    return std::pair(shared(B.second), llvm::find(Listed, A.first)) <
           std::pair(shared(A.second), llvm::find(Listed, B.first));
  });
  size_t Room = MaxPromotionsPin.numberIn(Annotated.flags());
  for (auto [Guid, Count] : ByCount) {
    Expected.Values[0] += shared(Count);
    if (Expected.Values.size() / 2 < Room &&
        (shared(Count) || llvm::is_contained(Listed, Guid)))
      Expected.Values.insert(Expected.Values.end(), {Guid, shared(Count)});
  }
  bool AreCountsRight = Expected.Values.size() == Call.Values.size();
  for (size_t At = 1; AreCountsRight && At < Expected.Values.size(); At += 2)
    // Rounding may swap targets whose shares are nearly equal.
    AreCountsRight =
        (Percent != 100 || Expected.Values[At] == Call.Values[At]) &&
        isNear(Expected.Values[At + 1], Call.Values[At + 1]);
  if (AreCountsRight && isNear(Expected.Values[0], Call.Values[0]))
    return;
  bool HasWholeInlinees =
      AreCountsRight &&
      isNear(Expected.Values[0] - shared(Nested) + Nested, Call.Values[0]);
  Result.report(inFunction(
      Annotated.F.Name,
      {Finding::Bug,
       CallTargetsRule.name(),
       HasSuffix          ? "promoted-suffix"
       : HasWholeInlinees ? "inlinees-not-shared"
                          : "",
       explain(cat(Call.where(), Percent == 100 ? ""
                                                : cat(", which has ", Percent,
                                                      "% of its probe")),
               Expected.valueText(), Call.valueText()),
       {Annotated.Loaded.Asked, Expected.checks()}},
      Expected.Values, Call.Values));
}

static bool isFallback(const ir::Block &B) {
  return B.Label.starts_with("if.false.orig_indirect");
}

void checkIndirectCalls(const LoadedFunction &Annotated, Verdict &Result) {
  std::map<const ir::Block *, std::vector<const ir::Block *>> TestsBefore;
  for (const ir::Block &First : Annotated.F.Blocks) {
    std::vector<const ir::Block *> Tests;
    const ir::Block *B = &First;
    for (; !isFallback(First) && endsInPromotion(Annotated.F, *B);
         B = &Annotated.F.Blocks[B->Successors[1]])
      Tests.push_back(B);
    if (!Tests.empty())
      TestsBefore[B] = std::move(Tests);
  }

  // The loader keeps some of the targets that a call came with.
  bool ListsTargets =
      Annotated.Subj.S.LLVM.capabilities().MarksPromotedTargets &&
      !Annotated.Attribution.Prepared.hasValueProfiles();
  for (const Annotation &A : Annotated.Annotations) {
    if (A.Kind != Annotation::Targets)
      continue;
    const ir::Location &At =
        Annotated.Attribution.Loaded.location(A.Instruction->Dbg);
    const Samples *Context = Annotated.Attribution.contextOf(
        *Annotated.Attribution.samplesOf(Annotated.F), At);
    ArrayRef<const ir::Block *> Tests = TestsBefore[A.Block];
    if (At.empty() || !Context ||
        (Annotated.Attribution.ByProbe && !callProbe(At[0].Discriminator)) ||
        isFallback(*A.Block) == Tests.empty())
      continue;
    IndirectCall Call(Annotated, A, *Context, At[0]);
    if (!OverwriteWeightsPin.isOnIn(Annotated.flags()))
      Call.checkPromotions(Tests, Result);
    if (ListsTargets && Tests.empty())
      checkUnpromotedCall(Annotated, A, Result);
    if (ListsTargets)
      Call.checkTargets(Tests.size(), Result);
  }
}

} // namespace miscount
