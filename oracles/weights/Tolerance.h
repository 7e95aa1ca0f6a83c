// How far a right weight or count may be off, since passes round.
#pragma once

#include "formats/ir/WeightSites.h"
#include "oracles/weights/LinearProgram.h"
#include "llvm/ADT/Sequence.h"
#include <cmath>

namespace miscount {

/// The share of a decision's runs that its weights give to \p Way.
inline double shareOf(const ir::WeightSite &Decision, unsigned Way) {
  return Decision.Weights[Way] / Decision.total();
}

/// The most that rounding moves a share.
constexpr double MostRounding = 0.002;

/// Whether the weights are too small to be rounded counts.
inline bool onlyStatesRatio(const ir::WeightSite &Decision) {
  return 1 / Decision.total() > MostRounding;
}

/// The true shares that can have been rounded to that one. A weight may be off
/// by one, unless the weights only state a ratio.
inline Range roundedShareOf(const ir::WeightSite &Decision, unsigned Way) {
  double Share = shareOf(Decision, Way);
  double Slack = 0.001 * Share + std::min(1 / Decision.total(), MostRounding);
  return {Share - Slack, Share + Slack};
}

/// The true shares that differ too little from that one to be worth a report.
inline Range toleratedShareOf(const ir::WeightSite &Decision, unsigned Way) {
  double Share = shareOf(Decision, Way);
  double Slack = 0.05 * std::min(Share, 1 - Share) + 0.004;
  return {Share - Slack, Share + Slack};
}

/// A count may be off by this part of itself, and by absoluteSlack() besides.
constexpr double RelativeSlack = 0.02;

inline double absoluteSlack(double Entries) { return 2 + 0.002 * Entries; }

} // namespace miscount
