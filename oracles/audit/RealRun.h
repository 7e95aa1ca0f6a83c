// The sites of a build, with how often a workload took each of their ways.
#pragma once

#include "harness/audit/BranchSites.h"

namespace miscount::audit {

/// A share that is off by more than this is wrong.
constexpr double Tolerance = 0.1;

struct CountedSite {
  const AuditedModule *Module;
  const AuditedFunction *Function;
  const BranchSite *Site;
  ArrayRef<uint64_t> Counts;
  double Runs = 0;

  double share(unsigned Way) const { return Counts[Way] / Runs; }
  /// The share of its runs that LLVM expects to go another way than they do.
  double error() const;
  bool isWrong() const { return Runs && error() > Tolerance; }
};

class RealRun {
public:
  /// Reads what the plugin and the workload have left in \p Folder.
  static Expected<RealRun> load(StringRef Folder);

  RealRun() = default;
  RealRun(RealRun &&) = default;
  RealRun &operator=(RealRun &&) = default;

  std::vector<AuditedModule> Modules;
  /// In the order of the modules and their functions.
  std::vector<CountedSite> Sites;
  /// The runs of the branches and switches, and of those that are wrong.
  double Executed = 0, Wrong = 0;

  double score() const { return Executed ? Wrong / Executed : 0; }

private:
  std::vector<std::vector<uint64_t>> Counters;
};

} // namespace miscount::audit
