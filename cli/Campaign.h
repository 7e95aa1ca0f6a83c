#pragma once

#include "cli/Commands.h"
#include "fuzzers/Tally.h"
#include "oracles/KnownBugs.h"
#include "reducers/ShrinkModel.h"
#include <set>

namespace miscount {

/// What one `miscount fuzz` has done and found, whatever makes its cases.
class Campaign {
public:
  static Expected<std::unique_ptr<Campaign>> open(const Options &O);

  const Options &O;
  std::string Folder;
  std::unique_ptr<Harness> LLVM;
  OracleSettings Settings;
  std::vector<KnownBug> KnownBugs;
  std::vector<Target> Targets;
  uint32_t Seed = 0;

  struct Progress {
    Tally Done;
    /// The edges of LLVM that the corpus covers.
    uint64_t Coverage = 0;
  };
  std::map<Target, Progress> ByTarget;

  double seconds() const;
  uint64_t cases() const;
  bool shouldStop() const;

  /// Runs a worker's input again in fresh processes, then shrinks and saves
  /// what it shows. \p Claim is the signature it gave, or why it is suspect.
  Error confirm(const Model &Input, StringRef Claim);

  /// Whether \p Found is neither a known bug nor saved already.
  bool isNew(const Finding &Found) const;
  bool hasSaved(StringRef Signature) const;
  Error save(const Finding &Found, const Case &C,
             const std::optional<Model> &Source);

  /// Shows speed, coverage and the oracles' rates on standard error, if due.
  void showProgress();
  Outcome summarize();

private:
  explicit Campaign(const Options &O) : O(O) {}

  Clock::time_point Start = Clock::now();
  double LastShown = 0;
  struct Saved {
    Finding Found;
    std::string Path;
    /// When it was met, before any shrinking.
    double Seconds;
  };
  std::vector<Saved> Findings;
  /// How long the finding in hand has been shrunk.
  double Shrinking = 0;
  /// Claims that did not reproduce, with the path of an input for each.
  std::map<std::string, std::string> Unconfirmed;
};

// The two sources of cases.
Error fuzzWithWorkers(Campaign &Run);
Error fuzzWithCsmith(Campaign &Run);

} // namespace miscount
