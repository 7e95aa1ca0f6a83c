// What a campaign's folder says of all the runs that were made in it.
#pragma once

#include "cli/FindingFolder.h"
#include "fuzzers/worker/Tally.h"

namespace miscount {

/// The work done on one target.
struct TargetProgress {
  Tally Done;
  /// The edges of LLVM that the corpus covers.
  uint64_t Coverage = 0;
  /// Summed over workers.
  double Seconds = 0;
  /// The share of edges that AFL++ finds repeatable, in percent; else zero.
  double Stability = 0;

  void add(const TargetProgress &Other);
};

/// By the target's name.
using ProgressByTarget = std::map<std::string, TargetProgress>;

json::Value toJSON(const TargetProgress &Progress);

/// campaign.json.
struct CampaignRecord {
  struct Moment {
    double Seconds = 0;
    /// By target: the cases so far, and the coverage.
    Tally::Counts Cases, Coverage;
    /// The most that a worker of that moment had held.
    uint64_t MemoryMB = 0;
  };

  std::string LLVM;
  double Seconds = 0;
  ProgressByTarget ByTarget;
  std::vector<Moment> Timeline;
  /// By target, the size of its corpus after the last merge.
  Tally::Counts MergedSizes;
  /// Saved findings that the last run did not count, by signature, with why.
  std::map<std::string, std::string> Uncounted;
  /// What the last run was meant to check and could not.
  std::vector<std::string> Unchecked;

  /// Notes the present totals, keeping a few hundred evenly spread moments.
  void addMoment(uint64_t MemoryMB);

  /// Empty if \p Folder has none.
  static Expected<CampaignRecord> load(StringRef Folder);
  Error save(StringRef Folder) const;
};

struct StoredFindings {
  std::vector<StoredFinding> Readable;
  /// Why each of the others cannot be read. Any of them may be a bug.
  std::vector<std::string> Unreadable;
};

/// Warns of any entry in findings/ that is no finding, and leaves it there.
StoredFindings loadFindings(StringRef Folder);

/// The inputs that did not reproduce: a path for each claim.
std::map<std::string, std::string> loadUnconfirmed(StringRef Folder);

/// Findings with one root cause, as far as their cases tell: they are the same
/// known bug, or the reduced case of one shows the other.
using Cause = std::vector<const StoredFinding *>;

/// Bugs first.
std::vector<Cause> groupByCause(ArrayRef<StoredFinding> Findings);

} // namespace miscount
