// A mark is something that a program does equally often before and after a
// pass, such as calling a function that the pass cannot see.
#pragma once

#include "oracles/weights/Step.h"

namespace miscount {

struct Marks {
  explicit Marks(Step &Judged);

  /// The opaque functions whose calls the pass has kept.
  std::set<std::string> Callees;
  /// The functions of the step that are entered as often as they were.
  std::set<std::string> Entries;
  /// Whether it has kept the number of stored elements. This is all that counts
  /// the iterations of a loop that can be vectorised.
  bool HasStores = false;
  /// The functions that an indirect call may go to, and whose counts matter.
  std::set<std::string> Targets;
};

/// How many scalars the stores of \p B write.
unsigned storedElements(const ir::Block &B);

} // namespace miscount
