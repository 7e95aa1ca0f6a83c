#pragma once

#include "cases/Json.h"
#include "oracles/Oracle.h"

namespace miscount {

/// What fuzzing one target has done so far.
struct Tally {
  using Counts = std::map<std::string, uint64_t>;

  uint64_t Cases = 0;
  /// Skipped for a known hang or memory error.
  uint64_t Avoided = 0;
  /// Cases that LLVM refused, by its message.
  Counts Rejected;
  /// Cases by the oracle that applied to them.
  Counts Applied;
  /// Cases by the known bug that they met.
  Counts Known;

  void count(const Evaluation &Judged);
  void add(const Tally &Other);
};

json::Value toJSON(const Tally &T);
bool fromJSON(const json::Value &Value, Tally &T, json::Path Path);

} // namespace miscount
