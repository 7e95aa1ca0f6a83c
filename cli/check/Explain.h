#pragma once

#include "oracles/Oracle.h"
#include "support/Json.h"

namespace miscount {

struct Explanation {
  std::string Text;
  json::Array Functions, Passes;
};

/// What `check --explain` shows of a case whose schedulers are watched.
/// \p Baseline may be null.
Explanation explainSchedule(const Case &C, Session &S, unsigned ClusterBytes,
                            Harness *Baseline);
/// The same for one whose passes are.
Explanation explainPasses(const Case &C, Session &S,
                          const OracleSettings &Settings);

} // namespace miscount
