#pragma once

#include "harness/Session.h"
#include "support/Json.h"

namespace miscount {

struct Explanation {
  std::string Text;
  json::Array Functions;
};

/// What `check --explain` shows of a case whose schedulers are watched.
Explanation explainSchedule(const Case &C, Session &S, unsigned ClusterBytes);

} // namespace miscount
