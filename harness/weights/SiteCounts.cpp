#include "harness/weights/SiteCounts.h"
#include "support/Assert.h"

namespace miscount {

SiteCounts::SiteCounts(ArrayRef<RunCounter> Counters) : Counters(Counters) {
  for (auto [Position, Each] : llvm::enumerate(Counters))
    Positions.emplace(Key(Each.Kind, Each.Function, Each.Block, Each.Index),
                      Position);
}

unsigned SiteCounts::find(const Key &Wanted) const {
  auto Found = Positions.find(Wanted);
  MISCOUNT_ASSERT(Found != Positions.end(),
                  "the executor counts each site that the text shows");
  return Found->second;
}

Event SiteCounts::entered(const ir::Function &F, unsigned Block) const {
  return {find({RunCounter::Entered, F.Name, Block, 0})};
}

Event SiteCounts::way(const ir::WeightSite &Decision, unsigned Way) const {
  StringRef Function = Decision.Parent->Name;
  if (Decision.isTerminator())
    return {find({RunCounter::Way, Function, Decision.Block, Way})};
  unsigned True =
      find({RunCounter::SelectTrue, Function, Decision.Block, Decision.Index});
  return Way ? Event{reached(Decision).Plus, True} : Event{True};
}

std::vector<std::pair<StringRef, Event>>
SiteCounts::targets(const ir::WeightSite &Call) const {
  std::vector<std::pair<StringRef, Event>> Found;
  for (const auto &[At, Position] : llvm::make_range(Positions.equal_range(
           {RunCounter::Target, Call.Parent->Name, Call.Block, Call.Index})))
    Found.emplace_back(Counters[Position].Callee, Event{Position});
  return Found;
}

std::vector<double> mixedCounts(const RunCounts &Executed, size_t Module,
                                ArrayRef<double> Repeats) {
  std::vector<double> Sums(Executed.Counters[Module].size());
  for (auto [Run, Times] : llvm::zip(Executed.Runs, Repeats))
    if (Times > 0)
      for (auto [Sum, Count] : llvm::zip(Sums, Run.Counts[Module]))
        Sum += Count * Times;
  return Sums;
}

} // namespace miscount
