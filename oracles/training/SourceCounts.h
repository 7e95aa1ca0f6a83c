// What a profile would say of each line or probe of the source, summed over its
// inline contexts. Any stage of a build can be counted so.
#pragma once

#include "harness/training/TrainingBuild.h"
#include "oracles/training/CodePlaces.h"

namespace miscount {

/// A function's name, and a line with its base discriminator or else a probe.
using SourceSite = std::pair<std::string, Site>;

struct SourceCount {
  uint64_t Count = 0;
  /// The same with duplication factors.
  uint64_t Scaled = 0;
  /// In IR, the sum over the blocks that have it, which no right count exceeds.
  uint64_t OfAllBlocks = 0;
  /// The symbol that holds its hottest instruction, and in IR that instruction.
  std::string Symbol;
  const ir::Instruction *Hottest = nullptr;
  uint64_t OfHottest = 0;
  /// The highest count of its instructions in each column of its line.
  std::map<uint32_t, uint64_t> OfColumn;
};

using SourceCounts = std::map<SourceSite, SourceCount>;

SourceCounts sourceCountsOf(const ir::Module &M, const BlockCounts &Counts,
                            bool IsFlowSensitive, bool CountsPhis = true);
SourceCounts sourceCountsOf(const TracedBinary &Traced,
                            const CodePlaces &Places);

/// Whether a count is too high to have come from one that is \p Right.
inline bool exceeds(uint64_t Count, uint64_t Right) {
  return Count > Right + Right / 50 + 1;
}

/// The first pass after which \p Where counts more than \p Right.
struct Misplacement {
  /// As -passes or -stop-after names it.
  std::string Pass;
  /// The instruction that has the count, if the optimiser has done it.
  const ir::Instruction *InIR = nullptr;
};

Misplacement findMisplacement(const Case &C, Session &S,
                              const SourceSite &Where, uint64_t Right,
                              StringRef Symbol);

} // namespace miscount
