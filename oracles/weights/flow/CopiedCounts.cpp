// However a pass shares a count out between copies, the whole gets no larger.
// That needs no flow, and so holds for sampled counts too.

#include "oracles/weights/PassSteps.h"
#include "oracles/weights/Tolerance.h"
#include "oracles/weights/flow/FlowVerdict.h"

namespace miscount {

namespace {

/// What the calls of one function say of themselves.
struct CallClaims {
  double Sum = 0;
  /// The calls that a value profile has no target for, and that may be such.
  double Unlisted = 0;
  unsigned Sites = 0;
  bool IsComplete = true, IsSaturated = false;
  const WeightSite *Largest = nullptr;
};

} // namespace

static CallClaims claimsOn(StringRef Callee, const Side &Code) {
  CallClaims Claims;
  double Most = -1;
  uint64_t Guid = guidOf(Callee);
  for (const WeightSite &Call : Code.Sites) {
    bool IsDirect = Call.Kind == WeightSite::Call && Call.I->Callee == Callee;
    if (!IsDirect && Call.Kind != WeightSite::IndirectCall)
      continue;
    Claims.IsComplete &= !Call.Weights.empty();
    Claims.IsSaturated |= IsDirect && Call.total() == UINT32_MAX;
    double Count = IsDirect ? Call.total() : Call.listedCount(Guid);
    Claims.Unlisted += IsDirect || Count ? 0 : Call.unlistedCount();
    Claims.Sum += Count;
    Claims.Sites += IsDirect || Count;
    if (Count > Most && (IsDirect || Count))
      std::tie(Most, Claims.Largest) = std::pair(Count, &Call);
  }
  return Claims;
}

/// Each share may have been rounded up.
static bool exceeds(double Sum, double Whole, unsigned Shares) {
  return Sum > Whole * (1 + RelativeSlack) + Shares;
}

static void judgeCopiedCalls(const Step &Judged, const Marks &Kept,
                             FlowVerdict &Result) {
  for (const std::string &Callee : Kept.Callees) {
    CallClaims Old = claimsOn(Callee, Judged.Before),
               New = claimsOn(Callee, Judged.After);
    if (!Old.Sites || Old.IsSaturated || !New.Largest)
      continue;
    Result.Checked += Old.IsComplete;
    if (!exceeds(New.Sum, Old.Sum + Old.Unlisted, New.Sites))
      continue;
    FlowFault Fault{kindOfCount(*New.Largest),
                    FlowFault::None,
                    New.Largest->Parent,
                    New.Largest,
                    New.Sum,
                    {Old.Sum, Old.Sum}};
    if (!Old.IsComplete) {
      // A pass may give a call the count that it lacked.
      if (New.Sites <= Old.Sites)
        continue;
      Fault.WhyUnproven = "a call that the pass was given has no count";
    }
    Fault.Expected =
        cat(New.Sites > 1 ? "a share of " : "", countText(Old.Sum));
    Fault.Proof =
        cat("`", Callee, "` ran ", countText(Old.Sum), " times; ",
            New.Sites > 1 ? cat("its ", New.Sites, " calls now claim ")
                          : "its call now claims ",
            countText(New.Sum));
    if (llvm::none_of(Result.Faults, [&](const FlowFault &Earlier) {
          return Earlier.Kind == Fault.Kind &&
                 (Earlier.WhyUnproven.empty() || !Old.IsComplete);
        }))
      Result.Faults.push_back(std::move(Fault));
  }
}

static unsigned callsOf(StringRef Callee, const Side &Code) {
  return llvm::count_if(Code.Sites, [&](const WeightSite &Call) {
    return Call.Kind == WeightSite::Call && Call.I->Callee == Callee;
  });
}

static void judgeCopiedFunctions(const Step &Judged, FlowVerdict &Result) {
  const Side &Before = Judged.Before, &After = Judged.After;
  std::vector<const ir::Function *> Fresh = After.Functions;
  llvm::erase_if(Fresh, [&](const ir::Function *F) {
    return Before.M->function(F->Name) || !callsOf(F->Name, After);
  });
  // Functions with the same code are taken together, as a copy may be of any.
  for (const ir::Function *Copy : Fresh) {
    double Was = 0, Is = 0;
    unsigned Copies = 0;
    bool IsOverdrawn = false;
    for (const ir::Function *F : Before.Functions)
      if (haveSameOpcodes(*F, *Copy)) {
        const ir::Function *Left = After.function(F->Name);
        Was += Before.M->entryCount(*F).value_or(0);
        // Sampled calls may claim more than the callee has.
        IsOverdrawn |= !Left || !After.M->entryCount(*Left).value_or(0);
      }
    for (const ir::Function *F : After.Functions)
      if (haveSameOpcodes(*F, *Copy)) {
        Is += After.M->entryCount(*F).value_or(0);
        ++Copies;
      }
    if (!Was || IsOverdrawn)
      continue;
    ++Result.Checked;
    if (!exceeds(Is, Was, Copies - 1))
      continue;
    FlowFault Fault{
        FlowFault::EntryCount, FlowFault::None, Copy, nullptr, Is, {0, Was}};
    Fault.Expected = "a share of " + countText(Was);
    Fault.Proof =
        cat("the function was entered ", countText(Was), " times; its ", Copies,
            " copies now claim ", countText(Is));
    Fault.IsOfCopies = true;
    return Result.Faults.push_back(std::move(Fault));
  }
}

void judgeCopiedCounts(const Step &Judged, const Marks &Kept,
                       FlowVerdict &Result) {
  judgeCopiedCalls(Judged, Kept, Result);
  judgeCopiedFunctions(Judged, Result);
}

} // namespace miscount
