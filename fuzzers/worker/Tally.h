#pragma once

#include "oracles/Oracle.h"
#include "support/Json.h"

namespace miscount {

template <typename T>
json::Object toObject(const std::map<std::string, T> &ByName) {
  json::Object Fields;
  for (const auto &[Name, Value] : ByName)
    Fields[Name] = Value;
  return Fields;
}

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
  /// The most memory that one worker has held.
  uint64_t PeakMB = 0;

  uint64_t rejections() const;
  void count(const Evaluation &Eval);
  void add(const Tally &Other);
};

json::Value toJSON(const Tally &T);
bool fromJSON(const json::Value &Value, Tally &T, json::Path Path);

/// The tally that a worker keeps in its \p Folder, once it has written one.
std::optional<Tally> loadTally(StringRef Folder);

} // namespace miscount
