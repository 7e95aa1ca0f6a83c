// What a kernel's author wants to know of the code that LLVM has made of it.
#pragma once

#include "oracles/Oracle.h"
#include "support/Json.h"

namespace miscount {

struct KernelFacts {
  struct Resource {
    StringRef Word, Key;
    unsigned Value = 0;
  };
  /// The spill code of one source line.
  struct Spills {
    unsigned StoredBytes = 0, ReloadedBytes = 0;
    bool IsInLoop = false;
  };
  struct StageLoss {
    std::string Stage;
    unsigned From = 0, To = 0;
  };
  struct UnmetHints {
    std::string Block, Proof;
    /// Such as "3 (2 DS read)".
    std::vector<std::string> Missing;
    unsigned Groups = 0;
    /// "unmet", "infeasible" or "undecided".
    StringRef Outcome;
  };
  struct NeedlessWait {
    std::string Block, Source, Wait, Needed;
    StringRef Why;
  };

  std::string Name, Title, Processor;
  std::vector<Resource> Resources;
  /// What keeps more waves from running; empty if llc gave no occupancy.
  StringRef Limit;
  /// By "file:line", which is empty without debug info.
  std::map<std::string, Spills> SpillsByLine;
  /// The waves that the scheduler found, if its stages were watched.
  std::optional<unsigned> StartingWaves;
  std::vector<StageLoss> Losses;
  std::vector<UnmetHints> Hints;
  /// Only those in loops.
  std::vector<NeedlessWait> Waits;

  unsigned resource(StringRef Key) const;
};

std::vector<KernelFacts> gatherKernelFacts(const Case &C, Session &S);

/// Adds the clusters of \p Function to \p Text, and returns their regions.
json::Array explainClusters(const Case &C, Session &S, StringRef Function,
                            unsigned ClusterBytes, std::string &Text);

} // namespace miscount
