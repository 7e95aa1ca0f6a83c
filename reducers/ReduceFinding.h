#pragma once

#include "oracles/diff/Comparison.h"
#include "oracles/known/KnownBugs.h"
#include "reducers/Search.h"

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
  /// A new bug must not turn into one of these that has the same signature.
  ArrayRef<KnownBug> KnownBugs;
  SearchSettings Settings;

  /// The smallest case found that has the same signature.
  Failure reduce(const Failure &Start) const;
};

/// Whether \p Oracle is one of the three that judge how runs end.
bool isDeath(StringRef Oracle);

/// Judges \p C in search of \p Signature, with as few oracles as it takes. A
/// run that dies may be one that only another oracle makes.
Expected<Evaluation> evaluateFor(StringRef Signature, const Case &C, Session &S,
                                 const OracleSettings &Oracles);

/// Whether \p LLVM is the one in this program, and not in another miscount.
bool isThisBuild(const Harness &LLVM);

/// Whether \p LLVM runs \p C, and \p Found's oracle applies and holds there.
bool holdsOn(Harness &LLVM, const Case &C, const Finding &Found,
             OracleSettings Oracles);

} // namespace miscount
