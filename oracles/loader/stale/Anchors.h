// Stale matching aligns the calls of a function with those of its profile. LLVM
// calls both anchors.
#pragma once

#include "cases/Case.h"
#include "formats/ir/IRText.h"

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

} // namespace miscount
