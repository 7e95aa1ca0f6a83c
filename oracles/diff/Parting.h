// Where two LLVMs first treat a case differently.
#pragma once

#include "oracles/diff/Comparison.h"

namespace miscount {

struct Parting {
  /// The run of each side in which they part.
  const Run *OnA = nullptr, *OnB = nullptr;
  /// The pass that gave each side its own result. One is empty if only the
  /// other side changed something, and both are if the run does not show its
  /// passes.
  std::string PassOnA, PassOnB;

  /// Such as "SampleProfileLoaderPass", or "JumpThreadingPass, only on B".
  std::string text() const;
};

/// The runs that make up \p C, in their order. \p S must be new.
std::vector<const Run *> stepsOf(const Case &C, Session &S);

/// Follows \p Change through the steps of both sides.
Parting findParting(const Difference &Change, ArrayRef<const Run *> StepsOfA,
                    ArrayRef<const Run *> StepsOfB, Harness &A, Harness &B);

} // namespace miscount
