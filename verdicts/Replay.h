// Running a failure again. It fails, it passes, or we could not tell, and the
// last is never taken for a pass.
#pragma once

#include "harness/Fixed.h"
#include "oracles/Oracle.h"
#include "verdicts/known/KnownBugs.h"

namespace miscount {

struct Replay {
  enum StateKind : uint8_t { Fails, Passes, CannotTell };
  StateKind State = CannotTell;
  /// Why we cannot tell, such as "it has no assertions".
  std::string Reason;
  /// What failed. Another release may give it a slightly different signature.
  std::optional<Finding> Found;
  /// An earlier try passed, so the failure comes and goes.
  bool HasPassedToo = false;
  /// We cannot tell only because llc does not show what the rule is about.
  bool IsUnwatched = false;
};

struct Replayer {
  Harness &LLVM;
  OracleSettings Oracles;
  /// A known bug that only resembles the failure stands in its way.
  ArrayRef<KnownBug> KnownBugs;
  /// If set, only what looks like this bug is the failure, under any of its
  /// signatures.
  const KnownBug *Only = nullptr;

  /// Looks for \p Signature in the cases of one input. It passes only if it
  /// does so \p Tries times, or more often if such failures come and go.
  Replay replay(ArrayRef<Case> Cases, StringRef Signature,
                unsigned Tries = 1) const;
};

/// A failure that shows in a quarter of its runs passes this many once in
/// 5,000.
constexpr unsigned TriesForErraticFailure = 30;

/// Whether \p Oracle is one of the three that judge how runs end.
bool isDeath(StringRef Oracle);

/// Whether only an LLVM with assertions can give \p Signature.
bool isAssertion(StringRef Signature);

/// Why \p LLVM could not give \p Signature even if it had \p Bug, which may be
/// null; empty if it could.
StringRef whyCannotShow(Harness &LLVM, StringRef Signature,
                        const KnownBug *Bug);

/// How often a case has to pass before it is believed.
unsigned triesFor(StringRef Signature);

/// Judges \p C in search of \p Signature, with as few oracles as it takes. A
/// run that dies may be one that only another oracle makes.
Expected<Evaluation> evaluateFor(StringRef Signature, const Case &C, Session &S,
                                 const OracleSettings &Oracles);

} // namespace miscount
