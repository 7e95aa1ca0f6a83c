// What can be said of counts without solving their flow, and so holds for
// sampled ones too. Copies claim no more than their original, a merged function
// has the counts of all that went into it, and hot code is not cold.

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

static double entriesOf(StringRef Name, const Side &Code) {
  const ir::Function *F = Code.function(Name);
  return F ? Code.M->entryCount(*F).value_or(0) : 0;
}

/// The function whose calls \p Copy has taken over; null if that is unclear.
static const ir::Function *originOf(const ir::Function &Copy,
                                    const Step &Judged) {
  const ir::Function *ByName = nullptr;
  std::vector<const ir::Function *> ByCode;
  for (const ir::Function *F : Judged.Before.Functions) {
    if (callsOf(F->Name, Judged.After) >= callsOf(F->Name, Judged.Before))
      continue;
    if (StringRef(Copy.Name).starts_with(F->Name) &&
        (!ByName || F->Name.size() > ByName->Name.size()))
      ByName = F;
    if (haveSameOpcodes(*F, Copy))
      ByCode.push_back(F);
  }
  return ByName ? ByName : ByCode.size() == 1 ? ByCode[0] : nullptr;
}

static void judgeCopiedFunctions(const Step &Judged, FlowVerdict &Result) {
  // What an inliner makes is a part of a function, and may run more often.
  if (Judged.Kind.CopiesFunctions && !Judged.Kind.KnowsResults)
    return;
  std::map<StringRef, std::vector<const ir::Function *>> CopiesOf;
  for (const ir::Function *F : Judged.After.Functions)
    if (!Judged.Before.M->function(F->Name) && callsOf(F->Name, Judged.After))
      if (const ir::Function *Origin = originOf(*F, Judged))
        CopiesOf[Origin->Name].push_back(F);
  for (const auto &[Origin, Copies] : CopiesOf) {
    double Was = entriesOf(Origin, Judged.Before),
           Is = entriesOf(Origin, Judged.After);
    // Sampled calls may claim more than the callee has, and leave it nothing.
    if (!Was || !Is)
      continue;
    for (const ir::Function *Copy : Copies)
      Is += entriesOf(Copy->Name, Judged.After);
    ++Result.Checked;
    if (!exceeds(Is, Was, Copies.size()))
      continue;
    FlowFault Fault{FlowFault::EntryCount,
                    FlowFault::None,
                    Copies[0],
                    nullptr,
                    Is,
                    {0, Was}};
    Fault.Expected = "a share of " + countText(Was);
    Fault.Proof = cat("`", Origin, "` was entered ", countText(Was),
                      " times; it and its copies now claim ", countText(Is));
    Fault.IsOfCopies = true;
    return Result.Faults.push_back(std::move(Fault));
  }
}

static void judgeMergedFunctions(const Step &Judged, FlowVerdict &Result) {
  std::map<StringRef, double> Gained;
  for (const auto &[Gone, Survivor] : Judged.MergedInto)
    Gained[Survivor] += entriesOf(Gone, Judged.Before);
  for (auto [Survivor, More] : Gained) {
    const ir::Function *F = Judged.After.function(Survivor);
    if (!F || !More || !Judged.After.M->entryCount(*F))
      continue;
    double Sum = entriesOf(Survivor, Judged.Before) + More,
           Is = entriesOf(Survivor, Judged.After);
    ++Result.Checked;
    if (!exceeds(Sum, Is, Judged.MergedInto.size()))
      continue;
    FlowFault Fault{
        FlowFault::EntryCount, FlowFault::None, F, nullptr, Is, {Sum, Sum},
        countText(Sum)};
    Fault.Proof = cat("the functions that were merged were entered ",
                      countText(Sum), " times");
    Fault.NeedsRuns = false;
    return Result.Faults.push_back(std::move(Fault));
  }
}

/// A pass that changes no instruction has learnt nothing new of the counts.
static void judgeUntouchedCounts(const Step &Judged, FlowVerdict &Result) {
  const Side &Before = Judged.Before, &After = Judged.After;
  // These passes change a callee's counts for what they do in its callers.
  if (Judged.Kind.CopiesFunctions || Before.Functions.size() != 1 ||
      After.Functions.size() != 1 ||
      Before.M->Functions.size() != After.M->Functions.size() ||
      !haveSameCode(*Before.Functions[0], *After.Functions[0]))
    return;
  const ir::Function *F = After.Functions[0];
  auto Compare = [&](FlowFault::KindType Kind, const WeightSite *Call,
                     double Was, double Is) {
    if (!exceeds(std::max(Was, Is), std::min(Was, Is), 1) ||
        llvm::any_of(Result.Faults, [&](const FlowFault &Earlier) {
          return Earlier.Kind == Kind;
        }))
      return;
    Result.Faults.push_back(
        {Kind,
         FlowFault::None,
         F,
         Call,
         Is,
         {Was, Was},
         countText(Was) + ", as before the pass",
         "the pass changed no instruction of the function"});
    Result.Faults.back().WhyUnproven = "the pass may know its callers better";
  };
  if (Before.M->entryCount(*Before.Functions[0]) && After.M->entryCount(*F))
    Compare(FlowFault::EntryCount, nullptr, entriesOf(F->Name, Before),
            entriesOf(F->Name, After));
  for (auto [Old, New] : llvm::zip(Before.Sites, After.Sites))
    if (New.isCall() && !Old.Weights.empty() && !New.Weights.empty())
      Compare(kindOfCount(New), &New, Old.total(), New.total());
}

/// LLVM takes such code for cold whatever the weights say, and on purpose.
static bool looksCold(const ir::Module &M, const ir::Block &B) {
  return llvm::any_of(B.Instructions, [&](const ir::Instruction &I) {
    const ir::Function *Callee = M.function(I.Callee);
    return I.Opcode == "unreachable" || I.Opcode == "resume" ||
           I.Opcode == "landingpad" || (Callee && Callee->hasAttribute("cold"));
  });
}

/// Whether every way through a call of \p Callee passes a block that is cold
/// by the marks of \p M.
static bool isTiedToColdCode(const ir::Module &M, const ir::Function &Caller,
                             StringRef Callee) {
  // Each block with whether the way to it has passed the call.
  std::set<std::pair<unsigned, bool>> Seen;
  bool Calls = false;
  for (std::vector Left = {std::pair(0u, false)}; !Left.empty();) {
    auto [Number, HasCalled] = Left.back();
    Left.pop_back();
    const ir::Block &B = Caller.Blocks[Number];
    bool CallsHere = llvm::any_of(
        B.Instructions, [&](const auto &I) { return I.Callee == Callee; });
    Calls |= CallsHere;
    HasCalled |= CallsHere;
    if (looksCold(M, B) || !Seen.emplace(Number, HasCalled).second)
      continue;
    if (HasCalled && B.Successors.empty())
      return false;
    for (unsigned Next : B.Successors)
      Left.emplace_back(Next, HasCalled);
  }
  return Calls;
}

/// The count up to which the summary of \p M calls code cold.
static uint64_t coldCountOf(const ir::Module &M) {
  for (ir::NodeId Id : M.nodesOfKind(ir::NodeKind::Tuple))
    if (M.node(Id).starts_with("!{i32 999999, i64 "))
      return M.operands(Id)[1].Integer.value_or(0);
  return 0;
}

bool isTooHotForItsMark(const Step &Judged, const ir::Function &F,
                        double Runs) {
  const ir::Module &M = *Judged.After.M;
  bool IsOutlined = !Judged.Before.M->function(F.Name);
  return Runs > 2 * coldCountOf(M) + 2 &&
         llvm::none_of(F.Blocks,
                       [&](const ir::Block &B) { return looksCold(M, B); }) &&
         llvm::none_of(Judged.After.Functions, [&](const ir::Function *Caller) {
           return IsOutlined && !Caller->Blocks.empty() &&
                  isTiedToColdCode(*Judged.Before.M, *Caller, F.Name);
         });
}

static void judgeColdMarks(const Step &Judged, FlowVerdict &Result) {
  for (const ir::Function *F : Judged.After.Functions) {
    const ir::Function *Old = Judged.Before.function(F->Name);
    if (!Old || !F->hasAttribute("cold") || Old->hasAttribute("cold"))
      continue;
    double Runs = entriesOf(F->Name, Judged.Before);
    ++Result.Checked;
    if (!isTooHotForItsMark(Judged, *F, Runs))
      continue;
    FlowFault Fault{FlowFault::MarkedCold,
                    FlowFault::None,
                    F,
                    nullptr,
                    0,
                    {Runs, Runs},
                    "code that is not marked cold",
                    cat("it was entered ", countText(Runs), " times")};
    // Without a summary, nothing says how much is hot.
    if (!Judged.After.M->moduleFlag("ProfileSummary"))
      Fault.WhyUnproven = "the module has no profile summary";
    Fault.NeedsRuns = false;
    return Result.Faults.push_back(std::move(Fault));
  }
}

void judgeCopiedCounts(const Step &Judged, const Marks &Kept,
                       FlowVerdict &Result) {
  judgeCopiedCalls(Judged, Kept, Result);
  judgeCopiedFunctions(Judged, Result);
}

void judgeWholeFunctions(const Step &Judged, FlowVerdict &Result) {
  // This needs no runs, and so takes the place of the same fault that does.
  size_t Earlier = Result.Faults.size();
  judgeMergedFunctions(Judged, Result);
  if (Result.Faults.size() > Earlier)
    llvm::erase_if(Result.Faults, [](const FlowFault &Fault) {
      return Fault.Kind == FlowFault::EntryCount && Fault.NeedsRuns;
    });
  judgeUntouchedCounts(Judged, Result);
  judgeColdMarks(Judged, Result);
}

} // namespace miscount
