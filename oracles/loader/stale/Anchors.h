// Checksums tell that a profile is stale. Stale matching then aligns the calls
// of a function with those of its profile. LLVM calls both anchors.
#pragma once

#include "cases/Case.h"
#include "formats/ir/IRText.h"
#include <set>

namespace miscount {

/// The callee at each site. It is empty for a block probe.
using Anchors = std::map<Site, std::string>;
/// Stands for the callee of an indirect call, and for several in a profile.
constexpr StringRef IndirectCallee = " indirect";

/// Inlined code counts as the call that brought it in. Absent if \p F has a
/// call that LLVM cannot place.
std::optional<Anchors> anchorsInCode(const ir::Module &M, const ir::Function &F,
                                     bool ByProbe);

/// The calls that any of a function's \p Contexts has sampled.
Anchors anchorsInProfile(ArrayRef<const Samples *> Contexts);

/// \p All without the block probes.
Anchors callsAmong(const Anchors &All);

/// Whether every longest common sequence of callees pairs each call with
/// itself.
bool alignsOneWay(const Anchors &Calls, const Anchors &Profiled);

using ContextsByName = std::map<std::string, std::vector<const Samples *>>;

/// The records whose calls the matcher sees. From extensible binary LLVM reads
/// only those of the module's functions, with what is nested in them.
ContextsByName loadedContexts(const Profile &Counts, ProfileFormat Format,
                              const ir::Module &M);

/// Whether the IR loader finds the records of \p M by their line and base
/// discriminator alone.
bool goesByPlainLines(const ir::Module &M, const Profile &Counts,
                      const FlagList &Flags, const ProfileEncoding &Encoding);

/// Whether \p Function has a descriptor, whose checksum is none of \p Profiled.
inline bool isStale(const std::map<uint64_t, ir::ProbeDescriptor> &Descriptors,
                    StringRef Function, const std::set<uint64_t> &Profiled) {
  auto Own = Descriptors.find(guidOf(Function));
  return Own != Descriptors.end() && !Profiled.count(Own->second.Checksum);
}

/// Of each function that has samples anywhere in \p Counts.
inline auto checksumsIn(const Profile &Counts) {
  std::map<std::string, std::set<uint64_t>> Checksums;
  Counts.forEach([&](const Samples &S) {
    Checksums[parseContext(S.Name).back().Function].insert(S.Checksum);
  });
  return Checksums;
}

} // namespace miscount
