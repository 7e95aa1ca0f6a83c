// A mark is something that a program does equally often before and after a
// pass, such as calling a function that the pass cannot see.
#pragma once

#include "oracles/weights/Step.h"

namespace miscount {

/// A mark that is made each time that certain blocks run.
struct BlockMark {
  struct Place {
    const ir::Function *F;
    unsigned Block, Times;
  };

  /// What stands around its count in a proof, such as "%body ran " and "times".
  std::string Subject, Unit;
  std::vector<Place> Before, After;
};

/// Blocks, loop bodies and accesses that survive the pass. Elements that are
/// stored or loaded are all that counts the iterations of a vectorised loop.
std::vector<BlockMark> blockMarksOf(Step &Judged,
                                    const std::set<std::string> &Callees);

struct Marks {
  explicit Marks(Step &Judged);

  /// The opaque functions whose calls the pass has kept.
  std::set<std::string> Callees;
  /// The functions of the step that are entered as often as they were.
  std::set<std::string> Entries;
  std::vector<BlockMark> Blocks;
  /// The functions that an indirect call may go to, and whose counts matter.
  std::set<std::string> Targets;
};

} // namespace miscount
