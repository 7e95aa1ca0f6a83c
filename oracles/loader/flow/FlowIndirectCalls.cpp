// An indirect call's total is shared out among its promoted targets, its listed
// ones and the rest, and a copy of the call gets its share of each.
#include "formats/ir/Discriminator.h"
#include "oracles/loader/flow/FlowChecks.h"
#include "llvm/Support/MD5.h"
#include <cmath>

namespace miscount {

namespace {

/// An indirect call, and what the profile says of all its copies together.
class IndirectCall {
public:
  IndirectCall(const LoadedFunction &L, const Annotation &Call,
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
           Slack + (L.Given.ByProbe ? A >> 22 : 0);
  }
  void checkFactor(const ir::Block &Test, uint64_t Count,
                   Verdict &Result) const;

  const LoadedFunction &L;
  const Annotation &Call;
  unsigned Percent = 100;
  /// By GUID.
  std::map<uint64_t, uint64_t> Targets;
  uint64_t Nested = 0, Total = 0;
};

} // namespace

IndirectCall::IndirectCall(const LoadedFunction &L, const Annotation &Call,
                           const Samples &Context, const ir::Frame &At)
    : L(L), Call(Call) {
  if (L.Given.ByProbe)
    Percent = callProbe(At.Discriminator)->Percent;
  Site Key = L.Given.siteOf(At);
  if (Context.Body.count(Key))
    for (const auto &[Callee, Count] : Context.Body.at(Key).Targets)
      Total += Targets[guidOf(Callee)] = Count;
  if (Context.Inlinees.count(Key))
    for (const auto &[Callee, Inlinee] : Context.Inlinees.at(Key))
      Nested += estimateEntries(Inlinee);
  // A context-sensitive profile lists its contexts among the targets too.
  Total = L.Given.ContextSensitive ? std::exchange(Nested, 0) : Total + Nested;
}

/// A promoted call that is not inlined keeps its target's share of the probe.
void IndirectCall::checkFactor(const ir::Block &Test, uint64_t Count,
                               Verdict &Result) const {
  const ir::Module &M = L.Given.Loaded;
  const ir::Location &Original = M.location(Call.Instruction->Dbg);
  for (const ir::Instruction &I : L.F.Blocks[Test.Successors[0]].Instructions) {
    const ir::Location &At = M.location(I.Dbg);
    if (!I.isCall() || At.size() != Original.size() ||
        At[0].Function != Original[0].Function ||
        !(siteOf(At[0], true) == siteOf(Original[0], true)))
      continue;
    double Right = 100.0 * Count / Total;
    uint32_t Actual = callProbe(At[0].Discriminator)->Percent;
    if (std::abs(Actual - Right) > 1.01)
      Result.report(
          {Finding::Bug,
           "promotion-factor",
           inlinesByPriority(L.Subj) ? "" : "without-priority",
           explain(cat("the probe of the promoted call to ", I.Callee, " in ",
                       L.F.Name),
                   cat(unsigned(Right), "%, as it has ", Count, " of ", Total,
                       " calls"),
                   cat(Actual, "%")),
           {L.Loaded.Asked,
            {cat("CHECK-NOT: discriminator: ", At[0].Discriminator, ")")}}});
  }
}

void IndirectCall::checkPromotions(ArrayRef<const ir::Block *> Tests,
                                   Verdict &Result) const {
  if (!Total || (Percent != 100 && !inlinesByPriority(L.Subj)))
    return;
  uint64_t Left = shared(Total);
  for (const ir::Block *Test : Tests) {
    Annotation Split{Annotation::Branch, &L.F, Test, &Test->terminator(),
                     L.Given.Loaded.branchWeights(Test->terminator())};
    if (Split.Values.size() != 2)
      return;
    ++Result.Checked;
    Annotation Right = Split;
    Right.Values[1] = Left -= std::min(Left, Split.Values[0]);
    if (!isNear(Left, Split.Values[1]))
      return Result.report({Finding::Bug,
                            "promotion-total",
                            "",
                            explain(Split.where() + ", which promotes a call",
                                    Right.valueText(), Split.valueText()),
                            {L.Loaded.Asked, Right.checks()}});
    if (L.Given.ByProbe && L.Subj.S.LLVM.dialect().ProfiForRichProfiles)
      checkFactor(*Test, Split.Values[0], Result);
  }
}

void IndirectCall::checkTargets(size_t Promotions, Verdict &Result) const {
  // A call in a block that never ran gets no counts.
  if (Call.Values.empty() || !Call.Values[0])
    return;
  Annotation Right = Call;
  Right.Values = {shared(Nested)};
  std::map<uint64_t, uint64_t> Left = Targets;
  std::vector<uint64_t> Listed;
  bool HasSuffix = false;
  for (size_t At = 1; At + 1 < Call.Values.size(); At += 2) {
    if (Call.Values[At + 1] != PromotedTarget) {
      Listed.push_back(Call.Values[At]);
      continue;
    }
    Right.Values.insert(Right.Values.end(), {Call.Values[At], PromotedTarget});
    for (const ir::Function &Callee : L.Given.Loaded.Functions)
      if (llvm::MD5Hash(Callee.Name) == Call.Values[At] &&
          Left.erase(guidOf(profileNameOf(Callee))))
        HasSuffix |= profileNameOf(Callee) != Callee.Name;
  }
  ++Result.Checked;
  if (size_t Marks = Right.Values.size() / 2; Marks != Promotions)
    return Result.report(
        {Finding::Bug, "call-targets", "promoted",
         explain(Call.where(), cat(Promotions, " targets marked as promoted"),
                 cat(Marks)),
         L.ruleOut(Call)});

  // Nothing is promised about the order of equal counts, or about zeros.
  std::vector<std::pair<uint64_t, uint64_t>> ByCount(Left.begin(), Left.end());
  llvm::sort(ByCount, [&](const auto &A, const auto &B) {
    return std::pair(shared(B.second), llvm::find(Listed, A.first)) <
           std::pair(shared(A.second), llvm::find(Listed, B.first));
  });
  size_t Room = leadingNumber(
      L.flags().value("sample-profile-icp-max-prom").value_or("3"));
  for (auto [Guid, Count] : ByCount) {
    Right.Values[0] += shared(Count);
    if (Right.Values.size() / 2 < Room &&
        (shared(Count) || llvm::is_contained(Listed, Guid)))
      Right.Values.insert(Right.Values.end(), {Guid, shared(Count)});
  }
  bool AreCountsRight = Right.Values.size() == Call.Values.size();
  for (size_t At = 1; AreCountsRight && At < Right.Values.size(); At += 2)
    // Rounding may swap targets whose shares are nearly equal.
    AreCountsRight = (Percent != 100 || Right.Values[At] == Call.Values[At]) &&
                     isNear(Right.Values[At + 1], Call.Values[At + 1]);
  if (AreCountsRight && isNear(Right.Values[0], Call.Values[0]))
    return;
  bool HasWholeInlinees =
      AreCountsRight &&
      isNear(Right.Values[0] - shared(Nested) + Nested, Call.Values[0]);
  Result.report(
      {Finding::Bug,
       "call-targets",
       HasSuffix          ? "promoted-suffix"
       : HasWholeInlinees ? "inlinees-not-shared"
                          : "",
       explain(cat(Call.where(), Percent == 100 ? ""
                                                : cat(", which has ", Percent,
                                                      "% of its probe")),
               Right.valueText(), Call.valueText()),
       {L.Loaded.Asked, Right.checks()}});
}

static bool isFallback(const ir::Block &B) {
  return B.Label.starts_with("if.false.orig_indirect");
}

void checkIndirectCalls(const LoadedFunction &L, Verdict &Result) {
  std::map<const ir::Block *, std::vector<const ir::Block *>> TestsBefore;
  for (const ir::Block &First : L.F.Blocks) {
    std::vector<const ir::Block *> Tests;
    const ir::Block *B = &First;
    for (; !isFallback(First) && endsInPromotion(L.F, *B);
         B = &L.F.Blocks[B->Successors[1]])
      Tests.push_back(B);
    if (!Tests.empty())
      TestsBefore[B] = std::move(Tests);
  }

  // The loader keeps some of the targets that a call came with.
  bool ListsTargets = L.Subj.S.LLVM.dialect().MarksPromotedTargets &&
                      !L.Given.Prepared.Text.contains("!{!\"VP\"");
  for (const Annotation &A : L.Annotations) {
    if (A.Kind != Annotation::Targets)
      continue;
    const ir::Location &At = L.Given.Loaded.location(A.Instruction->Dbg);
    const Samples *Context = L.Given.contextOf(*L.Given.samplesOf(L.F), At);
    ArrayRef<const ir::Block *> Tests = TestsBefore[A.Block];
    if (At.empty() || !Context ||
        (L.Given.ByProbe && !callProbe(At[0].Discriminator)) ||
        isFallback(*A.Block) == Tests.empty())
      continue;
    IndirectCall Call(L, A, *Context, At[0]);
    if (!L.flags().isOn("overwrite-existing-weights"))
      Call.checkPromotions(Tests, Result);
    if (ListsTargets)
      Call.checkTargets(Tests.size(), Result);
  }
}

} // namespace miscount
