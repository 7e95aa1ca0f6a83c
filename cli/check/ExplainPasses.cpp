// --explain for the target `passes`: what each pass did to the profile.

#include "cli/check/Explain.h"
#include "oracles/weights/LostWeights.h"
#include "oracles/weights/Mixtures.h"
#include "oracles/weights/StepFinding.h"
#include "oracles/weights/flow/FlowVerdict.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace miscount {

namespace {

struct PassTotals {
  unsigned Steps = 0, Reweighted = 0, Lost = 0, Unjudged = 0;
  double Counts = 0, Misplaced = 0;

  void add(Step &Judged);
};

} // namespace

void PassTotals::add(Step &Judged) {
  ++Steps;
  Reweighted += Judged.changesWeights();
  Lost += LostWeights(Judged).Count;
  const FlowVerdict &Flow = Judged.flow();
  double Runs = Flow.MarkRuns, Share = Runs ? Flow.Misplaced / Runs : 0;
  // Only execution sees selects, and branches that lead to no call.
  if (const Mixtures &Mixed = Judged.mixtures(); Mixed.whyUnreal().empty()) {
    std::vector<const WeightSite *> Decisions;
    double Decided = 0;
    for (const WeightSite &Site : Judged.After.Sites)
      if (Site.hasShares()) {
        Decisions.push_back(&Site);
        Decided += Judged.runs().After->reached(Site).in(Mixed.exampleCounts());
      }
    Runs = std::max(Runs, Decided);
    if (Judged.runs().Executed.WhySampled.empty())
      Share = std::max(Share, Mixed.leastMisplaced(Decisions));
  }
  Unjudged += Runs == 0;
  Counts += Runs;
  Misplaced += Runs * std::min(Share, 1.0);
}

Explanation explainPasses(const Case &C, Session &S,
                          const OracleSettings &Settings) {
  Subject Subj(C, S, Settings);
  PassSteps &All = PassSteps::of(Subj);
  if (All.Steps.empty())
    return {cat("  no passes to show: ", All.whyNone(), "\n")};
  llvm::MapVector<StringRef, PassTotals> Passes;
  for (Step &Judged : All.Steps)
    Passes[Judged.Pass].add(Judged);

  constexpr const char *Row = "  {0,-28} {1,7} {2,10} {3,12} {4,16}\n";
  Explanation Details{llvm::formatv(Row, "pass", "changes", "reweighted",
                                    "weights lost", "counts misplaced")};
  for (const auto &[Name, Totals] : Passes) {
    std::optional<double> Share;
    if (Totals.Counts > 0)
      Share = Totals.Misplaced / Totals.Counts;
    Details.Text +=
        llvm::formatv(Row, Name, Totals.Steps, Totals.Reweighted, Totals.Lost,
                      Share ? percentText(*Share) : "cannot tell");
    Details.Passes.push_back(json::Object{{"pass", jsonText(Name)},
                                          {"changes", Totals.Steps},
                                          {"reweighted", Totals.Reweighted},
                                          {"weights_lost", Totals.Lost},
                                          {"misplaced_share", Share},
                                          {"unmeasured", Totals.Unjudged}});
  }
  return Details;
}

} // namespace miscount
