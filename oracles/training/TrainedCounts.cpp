// trained-counts: the binary that is profiled tells the truth about its source.
#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"
#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "oracles/training/SourceCounts.h"
#include "oracles/weights/PassKinds.h"

namespace miscount {

static constexpr StringRef Name = "trained-counts";
static const Rule LineRule(Name, "line", Rule::Invariant,
                           "Summed over its inline contexts, no line and "
                           "discriminator counts more than it ran in the "
                           "unoptimised program.");
static const Rule ProbeRule(Name, "probe", Rule::Invariant,
                            "Nor does a probe, summed over its copies.");
static const Rule
    FactorRule(Name, "duplication-factor", Rule::Invariant,
               "Nor does a line once its duplication factor is multiplied in.");
static const Rule
    TooLowRule(Name, "too-low", Rule::Invariant,
               "A line or a probe that still has code counts all its runs.");
static const Rule NoLineRule(
    Name, "call-without-line", Rule::Invariant,
    "An indirect call keeps a line, by which its targets can be read back.");

static const ir::Instruction *indirectCallOnLineZero(const ir::Module &M,
                                                     const ir::Function &F) {
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (const ir::Location &At = M.location(I.Dbg);
          I.CallsPointer && !At.empty() && !At[0].Line)
        return &I;
  return nullptr;
}

static void checkIndirectCalls(Subject &Subj, Verdict &Result) {
  const Run &Optimised = runOptimising(Subj.C, Subj.S);
  const ir::Module &M = Optimised.module();
  for (const ir::Function &F : M.Functions) {
    const ir::Instruction *Call = indirectCallOnLineZero(M, F);
    if (!Call || M.isProbed())
      continue;
    Job Watched = Optimised.Asked;
    Watched.Detail = Job::PassByPass;
    ArrayRef<Stage> Stages = Subj.S.run(Watched).Seen.Stages;
    const Stage *First = llvm::find_if(Stages, [](const Stage &Each) {
      ir::Module Then(Each.Module);
      return llvm::any_of(Then.Functions, [&](const ir::Function &Any) {
        return indirectCallOnLineZero(Then, Any);
      });
    });
    if (First == Stages.end())
      continue;
    std::string Pass = pipelineNameOf(First->Pass);
    Result.report(inFunction(
        F.Name,
        {Finding::Notice,
         NoLineRule.name(),
         Pass,
         cat(explain(cat("`", Call->Operation.trim(), "` in ", F.Name),
                     "the line of one of the calls that it stands for",
                     "line 0, so the next build finds none of its targets"),
             "\n  first after: ", Pass),
         {Optimised.Asked,
          {cat("CHECK-NOT: ", Call->DbgText, " = !DILocation(line: 0,")}}}));
  }
}

/// Rules out the directives of \p Where together with the code after each.
static std::string checkInAssembly(StringRef Assembly, const ir::Module &Marked,
                                   const SourceSite &Where,
                                   const SourceCount &Own) {
  const ir::Location &At = Marked.location(Own.Hottest->Dbg);
  std::vector<std::string> Patterns;
  std::string Open;
  for (StringRef Line : llvm::split(Assembly, '\n')) {
    llvm::SmallVector<StringRef> Words;
    llvm::SplitString(Line.split('#').first, Words);
    bool IsOwn =
        Words.size() > 2 &&
        (Marked.isProbed() ? Words[0] == ".pseudoprobe" &&
                                 Words[1] == cat(guidOf(Where.first)) &&
                                 Words[2] == cat(Where.second.Offset)
                           : Words[0] == ".loc" && Words[2] == cat(At[0].Line));
    if (Open.empty() && IsOwn)
      Open = llvm::join(ArrayRef(Words).take_front(4), " ") +
             "{{.*([[:space:]] ?[.#].*)*[[:space:]] }}";
    else if (!Open.empty() && !Words.empty() && !Words[0].starts_with("."))
      Patterns.push_back(std::exchange(Open, "") + Words[0].str());
  }
  return Patterns.empty() ? "CHECK-NOT: .text" : checkAgainstAll(Patterns);
}

static std::string siteText(const SourceSite &Where, const ir::Module &Marked,
                            const SourceCount &Own) {
  const ir::Location &At = Marked.location(Own.Hottest->Dbg);
  return cat(Marked.isProbed() ? "probe " : "offset ", Where.second.text(),
             " of ", Where.first,
             At.empty() ? "" : cat(", on line ", At[0].Line));
}

/// With undefined behaviour, the two builds may do different things.
static bool behaveAlike(const EmulatedRun &Plain, const EmulatedRun &Optimised,
                        const ir::Module &M) {
  return Plain.Status == Optimised.Status &&
         llvm::all_of(Plain.OpaqueCalls, [&](const auto &Calls) {
           const ir::Function *Callee = M.function(Calls.first);
           auto Other = Optimised.OpaqueCalls.find(Calls.first);
           return !Callee || Callee->Attributes.contains("memory(") ||
                  Callee->hasAttribute("readonly") ||
                  (Other != Optimised.OpaqueCalls.end() &&
                   Other->second == Calls.second);
         });
}

/// Says if the excess comes from no column of the line, or from another's code.
static void addColumnTraits(const SourceCount &Right, const SourceCount &Claim,
                            Finding &Found) {
  uint64_t OfOwn = 0, OfOthers = 0;
  for (auto [Column, Count] : Claim.OfColumn)
    if (uint64_t &Most = Right.OfColumn.count(Column) ? OfOwn : OfOthers;
        Column)
      Most = std::max(Most, Count);
  if (Right.OfColumn.count(0) || exceeds(OfOwn, Right.OfAllBlocks) ||
      OfOwn == Claim.OfHottest)
    return;
  Found.Traits.emplace_back(exceeds(OfOthers, Right.OfAllBlocks) ||
                                    OfOthers == Claim.OfHottest
                                ? "other-column"
                                : "merged-location");
}

static void checkCounts(Subject &Subj, const Run &Compiled, Verdict &Result) {
  Session &S = Subj.S;
  const TracedBinary &Traced = traceOf(Compiled, S);
  if (!Traced.Problem.empty())
    return Result.leaveUndecided(Traced.Problem);
  if (Traced.Run.IsEndless)
    return Result.leaveUndecided(EmulatedRun::WhyEndless);
  const ir::Module &Marked = runMarking(Subj.C, S).module();
  const BlockCounts &Plain = countBlocks(Marked, S);
  const CodePlaces &Places = CodePlaces::of(Traced, S);
  if (!Plain.Problem.empty() || !Places.Problem.empty())
    return Result.leaveUndecided(Plain.Problem + Places.Problem);
  if (!behaveAlike(Plain.Run, Traced.Run, Marked))
    return Result.leaveUndecided(
        "the program does something else when it is optimised");

  SourceCounts True = sourceCountsOf(Marked, Plain, Places.IsFlowSensitive),
               Claimed = sourceCountsOf(Traced, Places);
  std::vector<SourceSite> Sites;
  for (const SourceSite &Where : llvm::make_first_range(Claimed))
    if (True.count(Where))
      Sites.push_back(Where);
  auto Error = [&](const SourceSite &Where) {
    return std::abs(double(Claimed[Where].Scaled) - True[Where].Count);
  };
  llvm::stable_sort(
      Sites, [&](const auto &A, const auto &B) { return Error(A) > Error(B); });

  // Each search for a pass costs several builds.
  unsigned SearchesLeft = Subj.isThorough() ? 16 : 2;
  for (const SourceSite &Where : Sites) {
    const SourceCount &Right = True[Where], &Claim = Claimed[Where];
    bool IsTooHigh = exceeds(Claim.Count, Right.OfAllBlocks),
         IsScaledUp =
             exceeds(Claim.Scaled, Right.OfAllBlocks + Right.OfAllBlocks / 10),
         IsTooLow = exceeds(Right.Count, Claim.Scaled + Claim.Scaled / 10);
    if (IsTooHigh && !SearchesLeft) {
      Result.leaveUndecided("too many counts are wrong to trace them all",
                            {Claim.Symbol});
      continue;
    }
    Result.check({Claim.Symbol});
    const Rule &Broken = IsTooHigh    ? Places.HasProbes ? ProbeRule : LineRule
                         : IsScaledUp ? FactorRule
                                      : TooLowRule;
    if (!IsTooHigh &&
        (!(IsScaledUp || IsTooLow) || Result.hasReported(Broken.Name))) {
      if (IsScaledUp || IsTooLow)
        Result.excuse(Broken.Name, {Claim.Symbol});
      continue;
    }
    uint64_t Expected =
        IsTooHigh || IsScaledUp ? Right.OfAllBlocks : Right.Count;
    Finding Found = inFunction(
        Claim.Symbol,
        {IsTooHigh ? Finding::Bug : Finding::Notice, Broken.name(), "",
         explain(siteText(Where, Marked, Right),
                 cat(Expected, ", as in the unoptimised program"),
                 cat(Claim.Scaled))},
        {Expected}, {Claim.Scaled});
    Misplacement Cause;
    if (IsTooHigh) {
      --SearchesLeft;
      Cause = findMisplacement(Subj.C, S, Where, Expected, Claim.Symbol);
      Found.Place = Cause.Pass;
      Found.Message += "\n  first after: " + Cause.Pass;
      Found.Traits = {"in:" + Cause.Pass, cat("of:", Right.Hottest->Opcode)};
    }
    if (!Places.HasProbes)
      addColumnTraits(Right, Claim, Found);
    if (hasSplitFunction(Traced))
      Found.Traits.emplace_back("split-function");
    if (Cause.InIR) {
      Found.Traits.push_back(cat("at:", Cause.InIR->Opcode));
      Found.Evidence = {
          runOptimising(Subj.C, S).Asked,
          {"CHECK-NOT: " +
           literalPattern(Cause.InIR->Text.split('\n').first.trim())}};
    } else {
      Found.Evidence.Run = Compiled.Asked;
      Found.Evidence.Run.Detail = Job::Plain;
      // The assembly costs another compile, and only a test needs it.
      if (Subj.isThorough())
        Found.Evidence.Checks = {checkInAssembly(
            S.run(Found.Evidence.Run).Seen.Output, Marked, Where, Right)};
    }
    Result.report(std::move(Found));
  }
}

static Verdict check(Subject &Subj) {
  Verdict Result = Verdict::notApplicable("no code has a line or a probe");
  if (!runOptimising(Subj.C, Subj.S).finished())
    return Result;
  checkIndirectCalls(Subj, Result);
  if (const Run &Compiled = runTrainingCompile(Subj.C, Subj.S);
      Compiled.finished())
    checkCounts(Subj, Compiled, Result);
  return Result;
}

const Oracle &trainedCountsOracle() {
  static const Oracle Self{Name,
                           Topic::TrainedProfiles,
                           "In the binary that is profiled, no line or probe "
                           "counts more than it ran in the source.",
                           {Target::Training},
                           check};
  return Self;
}

} // namespace miscount
