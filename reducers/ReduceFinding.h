#pragma once

#include "oracles/diff/Comparison.h"
#include "reducers/Search.h"
#include "verdicts/Labeller.h"
#include "verdicts/Replay.h"

namespace miscount {

/// A finding with the case that shows it.
struct Failure {
  Finding Found;
  Case C;
  std::optional<Model> Source;
};

struct FindingReducer {
  Harness &LLVM;
  /// An LLVM on which the case has to stay free of the failure, if any.
  Harness *Good = nullptr;
  OracleSettings Oracles;
  /// Unless null, a new bug must not turn into a known one of its signature.
  Labeller *Labels = nullptr;
  SearchSettings Settings;

  /// The smallest case found that has the same signature.
  Failure reduce(const Failure &Start) const;
};

/// One try of \p Found's oracle on another \p LLVM, which need not be able to
/// show such a failure at all.
Replay replayOn(Harness &LLVM, const Case &C, const Finding &Found,
                OracleSettings Oracles);

} // namespace miscount
