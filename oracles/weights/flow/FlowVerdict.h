// Whether a step's result has the counts that its input has.
#pragma once

#include "oracles/weights/flow/FlowModel.h"

namespace miscount {

struct FlowFault {
  enum KindType : uint8_t {
    Flow,
    EntryCount,
    CallCount,
    ValueProfile,
    MarkedCold
  };
  /// Why the pass is not to blame.
  enum ExcuseKind : uint8_t { None, CopiedAverage, MarkedGuess, NoSummary };

  KindType Kind = Flow;
  ExcuseKind Excuse = None;
  /// In the pass's result. There is no site for an entry count, nor where none
  /// can be singled out.
  const ir::Function *Function = nullptr;
  const WeightSite *Site = nullptr;
  /// A count that is wrong, and what it could be.
  double Wrong = 0;
  Range Right;
  /// What the site should say, and the counts that show it.
  std::string Expected, Proof;
  /// No one site is to blame, and Site is only the first suspect.
  bool IsShared = false;
  /// The entry counts of several copies are too high together.
  bool IsOfCopies = false;
  /// It is a bug only if real runs give the old weights.
  bool NeedsRuns = true;
  /// Why it is no bug even if real runs give the old weights; mostly empty.
  StringRef WhyUnproven;
};

struct FlowVerdict {
  /// Why the flow, or a count that the pass has changed, could not be judged.
  std::string WhyUndecided;
  unsigned Checked = 0;
  std::vector<FlowFault> Faults;
  /// How often the marks ran, and by how much the new weights miss that.
  double MarkRuns = 0, Misplaced = 0;
};

FlowVerdict judgeFlow(Step &Judged);

/// The decisions of the result that have weights which the pass copied from a
/// body that all its callers, or all its iterations, had shared.
SiteSet copiedAverages(const Step &Judged);

/// Adds the faults of entry counts, call counts and value profiles. \p Model
/// has \p Closest, which keeps the marks. If \p KeepsFlow, it is bound by all
/// of the weights.
void judgeCounts(Step &Judged, const Marks &Kept, const FlowModel &Model,
                 const LinearProgram::Solution &Closest, bool KeepsFlow,
                 FlowVerdict &Result);

/// Adds the faults of copies that claim more than their original did.
void judgeCopiedCounts(const Step &Judged, const Marks &Kept,
                       FlowVerdict &Result);

/// Adds the faults of functions that were merged, left alone or marked cold.
void judgeWholeFunctions(const Step &Judged, FlowVerdict &Result);

/// Whether \p F, which the pass has marked cold, runs too often for that.
bool isTooHotForItsMark(const Step &Judged, const ir::Function &F, double Runs);

bool isCalledIn(const Side &Code, const ir::Function &F);

inline FlowFault::KindType kindOfCount(const WeightSite &Call) {
  return Call.Kind == WeightSite::Call ? FlowFault::CallCount
                                       : FlowFault::ValueProfile;
}

/// \p Count as a whole number.
std::string countText(double Count);

} // namespace miscount
