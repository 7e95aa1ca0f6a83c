// The counts of a step as a linear program. On each side flow is conserved and
// splits as the weights say, and both sides are entered equally often.
#pragma once

#include "oracles/weights/flow/FlowEquations.h"
#include "oracles/weights/flow/Marks.h"

namespace miscount {

using SiteSet = std::set<const WeightSite *>;

class FlowModel {
public:
  /// The counts of a mark, or of a function's entries.
  struct Pair {
    /// As in a BlockMark.
    std::string Subject, Unit;
    LinearSum Before, After;
  };

  /// The weights of \p Freed say nothing. An exact model allows no rounding,
  /// and so gives round numbers.
  FlowModel(const Step &Judged, const Marks &Kept, const SiteSet &Freed,
            bool IsExact = false);

  /// How often \p F is entered, or one of its blocks.
  const LinearSum &entered(const ir::Function &F, unsigned Block = 0) const {
    return Flows.at(&F).Blocks[Block];
  }
  const LinearSum &way(const WeightSite &Branch, unsigned Way) const {
    return Flows.at(Branch.Parent).Ways[Branch.Block][Way];
  }
  /// Null unless \p Guid is one of Marks::Targets.
  const LinearSum *target(const WeightSite &Call, uint64_t Guid) const;

  /// The solution in which the marks are least wrong.
  LinearProgram::Solution closest() const { return Program.minimize(Excess); }
  bool keepsMarks(const LinearProgram::Solution &Closest) const {
    return Closest && Excess.at(Closest.Values) < 0.01;
  }
  /// What \p Sum can be while the marks are kept, as a count.
  std::optional<Range> countsOf(const LinearSum &Sum) const;
  double countIn(const LinearProgram::Solution &Found,
                 const LinearSum &Sum) const {
    return Sum.at(Found.Values) * Unit;
  }

  std::vector<Pair> MarkCounts;
  /// The largest entry count, or else a round number in its place.
  double Entries = 0;
  bool HasEntryCounts = false;

private:
  void addFunction(const ir::Function &F);
  void addSite(const WeightSite &Site, bool IsBound, bool IsInput);
  LinearSum callsOf(StringRef Callee, const Side &Code) const;
  void requireIdleIfUnentered(const Side &Code, const SiteSet &Freed);
  void addEntries(const Step &Judged);
  void addMark(Pair Mark);

  const Marks &Kept;
  bool IsExact;
  /// The count that a variable's 1 stands for.
  double Unit = 1;
  LinearProgram Program;
  LinearSum Excess;
  std::map<const ir::Function *, FlowEquations> Flows;
  std::map<std::pair<const WeightSite *, uint64_t>, LinearSum> Targets;
};

} // namespace miscount
