// Runs the commands that the user has typed: their build and their workload.
#pragma once

#include "cli/Options.h"
#include "cli/audit/BuildTree.h"
#include "oracles/audit/RealRun.h"
#include "support/Files.h"

namespace miscount {

class UserBuild {
public:
  explicit UserBuild(const Options &O) : O(O) {}

  /// Builds with counters, and runs the workload. With \p OtherTools, that
  /// folder's clang and lld take the place of the build's, without plugins.
  Expected<audit::RealRun> count(StringRef OtherTools = "");
  /// Builds with \p Weights for the modules of these names, and returns the
  /// branches that the workload then takes.
  Expected<uint64_t>
  measure(StringRef Name,
          const std::map<std::string, audit::SiteWeights> &Weights);
  /// Builds as the user would. Fails with what is left of the audit.
  Error restore();

private:
  using Settings = std::vector<std::pair<std::string, std::string>>;

  /// A new folder for the plugin, and what has a build use it.
  Expected<std::string> prepare(StringRef OtherTools, Settings &Environment);
  Error build(StringRef What, const Settings &Environment, StringRef Folder);
  Error shell(StringRef What, ArrayRef<std::string> Prefix,
              const std::string &Command, const Settings &Environment = {});

  const Options &O;
  ScratchFolder Scratch;
  BuildTree Tree;
  unsigned Builds = 0;
};

} // namespace miscount
