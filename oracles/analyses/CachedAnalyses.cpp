// cached-analyses: later passes go by the probabilities and frequencies that
// LLVM has cached, and not by the weights.

#include "oracles/CheckLines.h"
#include "oracles/Digraph.h"
#include "oracles/FindingDetails.h"
#include "oracles/analyses/PrintedAnalyses.h"
#include "oracles/weights/LinearProgram.h"
#include "oracles/weights/PassAlone.h"
#include "oracles/weights/StepFinding.h"
#include "oracles/weights/flow/FlowVerdict.h"
#include <cmath>

namespace miscount {

static const Rule ProbabilitiesRule(
    "cached-analyses", "probabilities", Rule::Twins,
    "After a pass that claims to keep them, the cached probabilities of a "
    "weighted branch equal fresh ones.");
static const Rule FrequenciesRule(
    "cached-analyses", "frequencies", Rule::Twins,
    "After a pass that claims to keep them, the cached frequencies of a "
    "function whose branches all have weights equal fresh ones.");
static const Rule UnsolvedFlowRule(
    "cached-analyses", "unsolved-flow", Rule::Invariant,
    "A notice: fresh block frequencies do not solve the flow equations.");

static bool isFar(double Frequency, double Right) {
  return std::abs(Frequency - Right) > 0.05 * Right + 0.002;
}

/// For each block, whether its weights say how it splits. LLVM guesses in their
/// place if one of its ways cannot return.
static std::vector<bool> weightedBlocks(const ir::Module &M,
                                        const ir::Function &F) {
  SuccessorLists Successors;
  for (const ir::Block &B : F.Blocks)
    Successors.push_back(B.Successors);
  std::vector<std::optional<bool>> IsDeadEnd(F.Blocks.size());
  std::vector<bool> IsWeighted;
  for (const Component &Part : componentsBottomUp(std::move(Successors))) {
    bool IsLeft = false, EndsDead = false;
    for (unsigned Block : Part.Nodes) {
      const ir::Block &B = F.Blocks[Block];
      bool IsUnreachable = B.terminator().Opcode == "unreachable";
      EndsDead |= IsUnreachable;
      IsLeft |= B.Successors.empty() && !IsUnreachable;
      for (unsigned To : B.Successors)
        if (IsDeadEnd[To].has_value())
          (*IsDeadEnd[To] ? EndsDead : IsLeft) = true;
    }
    for (unsigned Block : Part.Nodes)
      IsDeadEnd[Block] = EndsDead && !IsLeft;
  }
  for (const ir::Block &B : F.Blocks)
    IsWeighted.push_back(
        B.Successors.size() < 2 ||
        (llvm::any_of(M.branchWeights(B.terminator()),
                      [](uint64_t Weight) { return Weight > 0; }) &&
         llvm::none_of(B.Successors,
                       [&](unsigned To) { return *IsDeadEnd[To]; })));
  return IsWeighted;
}

static std::string frequencyText(const ir::Module &M, const ir::Function &F,
                                 double Frequency) {
  uint64_t Entries = M.entryCount(F).value_or(0);
  return cat(countText(Frequency * (Entries ? Entries : 1000)),
             Entries ? "" : " in 1000 calls");
}

/// Its test runs \p Printing, and demands \p Check of what that prints of \p F.
static Finding findingIn(const ir::Function &F, const Rule &Broken,
                         std::string Message, Job Printing, std::string Check,
                         double Right, double Wrong) {
  Finding Found{Finding::Bug, Broken.name(), "", std::move(Message)};
  Found.Evidence = {std::move(Printing),
                    {cat("CHECK: for function '", literalPattern(F.Name), "'"),
                     std::move(Check)},
                    /*ChecksLog=*/true};
  auto Thousandths = [](double Value) {
    return uint64_t(std::clamp(Value * 1000, 0.0, 0x1p62));
  };
  return inFunction(F.Name, std::move(Found), {Thousandths(Right)},
                    {Thousandths(Wrong)});
}

/// The first cached value of \p F that is stale. Guesses for a branch without
/// weights may change with its condition, and are not compared.
static std::optional<Finding> staleValue(const ir::Module &M,
                                         const ir::Function &F,
                                         const PrintedAnalyses &Cached,
                                         const PrintedAnalyses &Fresh,
                                         const Job &Printing) {
  std::vector<bool> IsWeighted = weightedBlocks(M, F);
  size_t Way = 0;
  for (auto [Block, B] : llvm::enumerate(F.Blocks))
    for (unsigned To : B.Successors) {
      PrintedValue Right = Fresh.Probabilities[Way];
      double Wrong = Cached.Probabilities[Way++].Value;
      if (std::abs(Wrong - Right.Value) > 0.005 && IsWeighted[Block] &&
          B.Successors.size() > 1)
        return findingIn(
            F, ProbabilitiesRule,
            explain(cat("the cached probability of the way to %",
                        F.Blocks[To].Label, " in ", F.Name),
                    percentText(Right.Value) + ", as computed afresh",
                    percentText(Wrong)),
            Printing, "CHECK: " + literalPattern(Right.Line), Right.Value,
            Wrong);
    }
  if (!llvm::is_contained(IsWeighted, false))
    for (auto [B, Wrong, Right] :
         llvm::zip(F.Blocks, Cached.Frequencies, Fresh.Frequencies))
      if (isFar(Wrong.Value, Right.Value))
        return findingIn(
            F, FrequenciesRule,
            explain(cat("the cached frequency of %", B.Label, " in ", F.Name),
                    frequencyText(M, F, Right.Value) + ", as computed afresh",
                    frequencyText(M, F, Wrong.Value)),
            Printing, "CHECK: " + literalPattern(Right.Line), Right.Value,
            Wrong.Value);
  return std::nullopt;
}

/// The passes that do again what \p Judged did.
static std::string passesOf(const Step &Judged, const Run &Optimised,
                            Harness &LLVM) {
  const Job &Asked = Optimised.Asked;
  // A plugin's pass need not have the name of its class.
  if (Asked.Profile.empty() && Asked.Counters.empty() &&
      !hasWholePipeline(Asked.Passes) && !Asked.prints() &&
      llvm::all_equal(
          llvm::map_range(Optimised.Seen.Stages, std::mem_fn(&Stage::Pass))))
    return Asked.Passes;
  std::vector<std::string> Forms =
      pipelinesForPass(Judged.Pass, Asked.Passes, LLVM);
  return Forms[StringRef(Forms[1]).starts_with(Judged.Pass + "<")];
}

static void judgeStep(const Step &Judged, const Run &Optimised, Session &Own,
                      Verdict &Result) {
  Job Printing{Job::Optimize, Job::Plain, {Judged.Before.M->Text.str()}};
  for (const std::string &Flag : Optimised.Asked.Flags)
    if (!FlagList::nameOf(Flag).starts_with("print-b"))
      Printing.Flags.push_back(Flag);
  Printing.Passes = cat("function(require<branch-prob>,require<block-freq>),",
                        passesOf(Judged, Optimised, Own.LLVM), ",function(",
                        AnalysisPrinters, ")");
  Job Twice = Printing;
  Twice.Passes += cat(",function(invalidate<all>,", AnalysisPrinters, ")");
  const Run &Done = Own.run(Twice);
  auto Printed = readAnalyses(Done.Seen.Log);
  for (const ir::Function *Changed : Judged.After.Functions) {
    CheckPlace At{Changed->Name, Judged.Pass};
    const ir::Function *F =
        Done.finished() ? Done.module().function(Changed->Name) : nullptr;
    ArrayRef<PrintedAnalyses> Both = Printed[Changed->Name];
    if (!F || Both.size() != 2 || !Both[0].fits(*F) || !Both[1].fits(*F)) {
      Result.leaveUndecided("the pass does not do the same by itself", At);
      continue;
    }
    Result.check(At);
    if (auto Found =
            staleValue(Done.module(), *F, Both[0], Both[1], Printing)) {
      Found->Place = Judged.Pass;
      Found->Message += "\n  first after: " + Judged.Pass;
      Result.report(std::move(*Found));
    }
  }
}

/// The frequencies that the printed probabilities give; absent if none do.
static std::optional<std::vector<double>>
solveFlow(const ir::Function &F, const PrintedAnalyses &Fresh) {
  LinearProgram Program;
  std::vector<LinearSum> Blocks, Incoming(F.Blocks.size());
  LinearSum All;
  const PrintedValue *Way = Fresh.Probabilities.data();
  for (const ir::Block &B : F.Blocks) {
    All.add(Blocks.emplace_back(Program.addVariable()));
    std::set<unsigned> Met;
    for (unsigned To : B.Successors)
      if (double Share = Way++->Value; Met.insert(To).second)
        Incoming[To].add(Blocks.back(), Share);
  }
  Program.require(Blocks[0], {1, 1});
  for (size_t Block = 1; Block < Blocks.size(); ++Block)
    Program.requireEqual(Blocks[Block], Incoming[Block]);
  LinearProgram::Solution Found = Program.minimize(All);
  // Probabilities are rounded, which matters in a loop that is hardly left.
  if (!Found || *llvm::max_element(Found.Values) > 1e6)
    return std::nullopt;
  return Found.Values;
}

static bool hasCycle(const ir::Function &F) {
  SuccessorLists Successors;
  for (const ir::Block &B : F.Blocks)
    Successors.push_back(B.Successors);
  return llvm::any_of(componentsBottomUp(std::move(Successors)),
                      std::mem_fn(&Component::HasCycle));
}

/// Without a cycle, LLVM only has to multiply.
static void judgeFreshFrequencies(const ir::Module &M, Session &Own,
                                  Verdict &Result) {
  constexpr size_t MostBlocks = 2000;
  Job Printing{Job::Optimize, Job::Plain, {M.Text.str()}};
  Printing.Passes = cat("function(", AnalysisPrinters, ")");
  llvm::StringMap<std::vector<PrintedAnalyses>> Printed;
  for (const ir::Function &F : M.Functions) {
    if (!F.Text.contains("!prof ") || F.hasAttribute("optnone") || !hasCycle(F))
      continue;
    if (Printed.empty())
      Printed = readAnalyses(Own.run(Printing).Seen.Log);
    ArrayRef<PrintedAnalyses> Fresh = Printed[F.Name];
    std::optional<std::vector<double>> Right;
    if (F.Blocks.size() <= MostBlocks && Fresh.size() == 1 && Fresh[0].fits(F))
      Right = solveFlow(F, Fresh[0]);
    if (!Right) {
      Result.leaveUndecided("the flow equations were not solved", {F.Name});
      continue;
    }
    Result.check({F.Name});
    for (auto [B, Wrong, Solved] :
         llvm::zip(F.Blocks, Fresh[0].Frequencies, *Right)) {
      if (!isFar(Wrong.Value, Solved))
        continue;
      Finding Found = findingIn(
          F, UnsolvedFlowRule,
          explain(cat("the frequency of %", B.Label, " in ", F.Name),
                  frequencyText(M, F, Solved) + ", as the probabilities give",
                  frequencyText(M, F, Wrong.Value)),
          Printing, "CHECK-NOT: " + literalPattern(Wrong.Line), Solved,
          Wrong.Value);
      Found.Kind = Finding::Notice;
      Found.WhyNotice = "LLVM only approximates the frequencies";
      Found.Message += "\n  a notice, as " + Found.WhyNotice;
      Result.report(std::move(Found));
      break;
    }
  }
}

static Verdict check(Subject &Subj) {
  PassSteps &All = PassSteps::of(Subj);
  Verdict Result = Verdict::notApplicable(
      "no pass that claims to keep the analyses changes a branch");
  if (!All.Optimised.finished())
    return Result;
  // A pass may die for being run by itself, which is not the case's doing.
  Session Own(Subj.S.LLVM);
  Own.Avoids = Subj.S.Avoids;
  for (const Step &Judged : All.Steps)
    if (Judged.KeepsAnalyses && Judged.BranchChange)
      judgeStep(Judged, All.Optimised, Own, Result);
  if (Subj.samplesUnlessAmple(16, 5))
    judgeFreshFrequencies(All.input(), Own, Result);
  // Only the result has the weights of a profile that the passes load.
  if (Subj.isThorough() && Subj.C.hasProfile())
    judgeFreshFrequencies(All.Optimised.module(), Own, Result);
  if (Subj.S.Trouble.empty())
    Subj.S.Trouble = Own.Trouble;
  return Result;
}

const Oracle &cachedAnalysesOracle() {
  static const Oracle Self{
      "cached-analyses",
      Topic::Analyses,
      "Cached probabilities and frequencies equal fresh ones after each pass "
      "that claims to keep them.",
      {Target::Passes},
      check};
  return Self;
}

} // namespace miscount
