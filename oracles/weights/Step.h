// What one pass did to one function, or to a few that it changed together.
#pragma once

#include "harness/Session.h"
#include "harness/weights/SiteCounts.h"
#include "oracles/Verdict.h"
#include "oracles/weights/PassKinds.h"
#include <set>

namespace miscount {

using ir::WeightSite;
struct FlowVerdict;
class Mixtures;

/// The functions of a step, before or after the pass.
struct Side {
  const ir::Module *M = nullptr;
  std::vector<const ir::Function *> Functions;
  std::vector<WeightSite> Sites;

  void add(const ir::Function &F);
  const ir::Function *function(StringRef Name) const;
  /// The decisions whose weights are those of \p Like, in any order.
  std::vector<const WeightSite *> weightedLike(const WeightSite &Like) const;
  bool hasGuess() const;
};

/// The two sides, executed on the same inputs.
struct StepRuns {
  RunCounts Executed;
  std::optional<SiteCounts> Before, After;
  /// Empty if there are runs.
  std::string WhyNone;

  /// Whether \p Holds for the counts of every run, before and after.
  template <typename Predicate> bool always(Predicate Holds) const {
    return llvm::all_of(Executed.Runs, [&](const CountedRun &Run) {
      return Holds(Run.Counts[0], Run.Counts[1]);
    });
  }
  bool areEqual(Event InBefore, Event InAfter) const {
    return always([&](const auto &Old, const auto &New) {
      return InBefore.in(Old) == InAfter.in(New);
    });
  }
};

class Step {
public:
  Step(StringRef Class, size_t Stage, Harness &LLVM, uint32_t MostRuns)
      : Pass(pipelineNameOf(Class)), Kind(Class), Stage(Stage), LLVM(LLVM),
        MostRuns(MostRuns) {}

  /// As -passes names it.
  const std::string Pass;
  const PassKind Kind;
  /// The position of its result in Observation::Stages.
  const size_t Stage;
  Side Before, After;
  /// The module has no profile summary, or nothing has asked for it.
  bool LacksSummary = false;
  /// Its summary is that of a sample profile.
  bool IsSampled = false;
  bool IsPluginPass = false;
  /// As in CheckPlace.
  unsigned BranchChange = 0;
  bool KeepsAnalyses = true;
  /// The functions that the pass has replaced by an equal one, with that one.
  std::map<std::string, std::string> MergedInto;

  CheckPlace placeIn(const ir::Function &F) const {
    return {F.Name, Pass, IsPluginPass, BranchChange};
  }
  /// Worked out when a finding first needs it.
  std::shared_ptr<const PassAtFault> AtFault;

  /// Whether any weight, count or value profile came, went or changed.
  bool changesWeights() const;
  /// Whether a branch, a switch or a select came or went, or has other
  /// successors or weights.
  bool changesBranches() const;
  /// Whether a call or a function came or went, or has another count.
  bool changesCounts() const;
  /// Whether the pass was given a branch that runs, and that has no weights.
  bool lacksWeights();
  /// Whether an invoke that may throw has become a plain call. Nothing then
  /// says how often it returns.
  bool hasDroppedUnwinding() const;
  /// The decisions of the input that \p Decision of the result has the weights
  /// of. There are none if the pass computed them.
  std::vector<const WeightSite *> originsOf(const WeightSite &Decision) const {
    return Before.weightedLike(Decision);
  }
  /// Whether \p Decision goes as one with the same weights did, in every run.
  bool isUntouched(const WeightSite &Decision);

  /// Executing costs far more than all else. While it is put off, the step is
  /// judged like one that cannot be executed.
  void putOffExecution() { Runs.emplace().WhyNone = "that takes too long"; }
  /// Forgets what was worked out without the runs.
  void resumeExecution() { Runs.reset(), Mixed.reset(), Flow.reset(); }

  // Each is worked out when it is first asked for.
  const StepRuns &runs();
  const Mixtures &mixtures();
  const FlowVerdict &flow();

private:
  ExecutionPlan plan() const;

  Harness &LLVM;
  uint32_t MostRuns;
  std::optional<StepRuns> Runs;
  std::shared_ptr<Mixtures> Mixed;
  std::shared_ptr<FlowVerdict> Flow;
};

bool isInCycle(const WeightSite &Site);

} // namespace miscount
