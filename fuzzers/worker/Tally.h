#pragma once

#include "verdicts/Label.h"
#include "verdicts/Ledger.h"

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
  /// Findings by the known bug that they are or resemble, and those of them
  /// that no experiment has confirmed.
  Counts Known, Resembling;
  Ledger Checks;
  /// The most memory that one worker has held.
  uint64_t PeakMB = 0;

  uint64_t rejections() const;
  /// Such as "flow 70%" for each oracle that was tried.
  std::string rates(StringRef Separator) const;
  /// \p Only is as in OracleSettings.
  void count(Target Kind, const Evaluation &Eval, ArrayRef<std::string> Only);
  /// Returns how many there now are of its name.
  uint64_t count(const Label &Given);
  void add(const Tally &Other);
};

json::Value toJSON(const Tally &T);
bool fromJSON(const json::Value &Value, Tally &T, json::Path Path);

/// The tally that a worker keeps in its \p Folder, once it has written one.
std::optional<Tally> loadTally(StringRef Folder);

} // namespace miscount
