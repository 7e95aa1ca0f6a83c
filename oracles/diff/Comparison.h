// What two LLVMs do differently with one case.
#pragma once

#include "oracles/Oracle.h"
#include "oracles/diff/Distance.h"

namespace miscount {

struct Difference {
  /// Such as "entry-count" or "occupancy". Where only an oracle tells the two
  /// apart, "verdict".
  std::string Kind;
  /// The place and both values, in a few lines.
  std::string Message;
  /// The bug that only one side has; empty if no oracle takes sides.
  std::string Signature;
  bool FailsOnB = false;
  /// The fact that differs; empty for a verdict.
  std::string Where, ValueOnA, ValueOnB;
  Distance Apart;

  /// What differences are grouped by.
  std::string key() const {
    return Signature.empty() ? cat(Kind, Apart.IsRounding ? " rounding" : "")
                             : cat(Signature, FailsOnB ? " B" : " A");
  }
  template <typename Archive> void fields(Archive &A) {
    A(Kind, Message, Signature, FailsOnB, Where, ValueOnA, ValueOnB, Apart);
  }
};

/// The largest difference of each kind, with rounding as a kind apart. Fails if
/// either LLVM rejects the case, or prints IR that is unsupported.
Expected<std::vector<Difference>> compareObservations(const Case &C, Session &A,
                                                      Session &B);

/// The same, and each bug that an oracle finds on one side and not the other.
Expected<std::vector<Difference>> compare(const Case &C, Session &A, Session &B,
                                          const OracleSettings &Settings);

/// Whether two LLVMs' signatures are one failure. Releases name passes and
/// assertions differently, so they need not be equal.
bool isSameFailure(StringRef Signature, StringRef Other);

} // namespace miscount
