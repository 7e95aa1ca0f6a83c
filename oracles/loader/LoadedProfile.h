// Which samples each function of a loaded module should have been given: its
// own, and those of the calls to it that were inlined in training but not now.
#pragma once

#include "oracles/Oracle.h"
#include "oracles/loader/ProfileShape.h"

namespace miscount {

/// The run before the IR loader, and the run of the loader by itself.
struct LoaderRuns {
  const Run *Prepared = nullptr, *Loaded = nullptr;
  /// Why there are none.
  StringRef Problem;
};

/// \p Alone asks for a loader that no other pass follows.
LoaderRuns runLoader(Subject &Subj, bool Alone);
/// Also where hasMiscutName() leaves open whose samples a function gets.
LoaderRuns runLoaderOnAnyNames(Subject &Subj, bool Alone);

/// Whether the loader infers with profi. Unknown for the releases in which the
/// default was still changing.
std::optional<bool> usesProfi(Subject &Subj);

/// Whether the loader inlines by priority, which alone heeds a call's share of
/// its probe.
bool inlinesByPriority(Subject &Subj);

/// Whether the priority inliner may have stopped at its default size limit. The
/// nested profiles of the calls that it never reached are then not merged.
bool mayHaveOutgrownLimit(const ir::Function *Before,
                          const ir::Function &After);

class LoadedProfile {
public:
  /// \p Loaded is a run of the loader alone on the case's prepared module.
  static const LoadedProfile &of(Subject &Subj, const Run &Loaded);

  const ir::Module &Prepared, &Loaded;

  /// Why no function has known samples; empty if some may.
  StringRef Problem;

  /// Null if \p F has none, or if they depend on the loader's order of work, on
  /// stale matching or on a promoted call.
  const Samples *samplesOf(const ir::Function &F) const;

  /// With merging off, what the calls that were inlined only in training add to
  /// the entry count of \p F. Holds only if \p F has samples.
  uint64_t unmergedEntriesOf(const ir::Function &F) const;
  /// Whether that may be more than zero, also if its samples are unclear.
  bool mayHaveUnmergedEntries(const ir::Function &F) const;

  /// The samples of the innermost frame of \p At, within \p Root.
  const Samples *contextOf(const Samples &Root, const ir::Location &At) const;
  Site siteOf(const ir::Frame &At) const;

  /// Whether \p I's record counts towards its block's weight.
  bool isWeighed(const ir::Instruction &I) const;

  /// Whether this branch had its weights before the loader ran.
  bool hadWeights(const ir::Instruction &Branch) const;

  bool ByProbe = false;
  bool ContextSensitive = false;

private:
  LoadedProfile(Subject &Subj, const ir::Module &Prepared,
                const ir::Module &Loaded);
  bool hasClearSite(const ir::Frame &At) const;
  bool isLoaded(const ir::Function &F, const Samples &FunctionSamples) const;
  void passDown(const ir::Function &F, const Samples &FunctionSamples,
                bool IsOrdered);
  void doubtInlinees(const Samples &S);

  bool FSMode = false, FSProfile = false, OrdersByProfile = false;
  bool MergesInlinees = true, CameInlined = false;
  llvm::StringMap<uint64_t> UnmergedEntries;
  std::map<uint64_t, ir::ProbeDescriptor> Descriptors;
  SamplesByName Merged;
  std::set<std::string> Doubtful;
  std::map<const ir::Function *, const Samples *> Known;
  std::set<std::pair<std::string, uint32_t>> WeightedLines;
};

} // namespace miscount
