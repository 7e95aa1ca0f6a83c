#pragma once

#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include <set>

namespace miscount {

extern const Rule CallProbeInheritedRule;

/// The probes of a module before it is optimised.
class ProbeCatalog {
public:
  /// Rules, each with the GUID of a function that broke it.
  using Faults = std::set<std::pair<StringRef, uint64_t>>;

  /// \p WasInserted says that LLVM has just put them in, and not the user.
  ProbeCatalog(const ir::Module &Probed, bool WasInserted);

  /// Notes the calls in \p Stage whose copies have unequal shares.
  void noteCopies(const ir::Module &Stage);

  /// Reports the probes in \p Later that are not what they were here.
  /// \p Evidence is the run that made it. Each rule is reported once for each
  /// function that the probes come from, and \p Reported keeps track of that.
  /// Returns how many probes and calls were compared.
  unsigned compare(const ir::Module &Later, const Job &Evidence,
                   Faults &Reported,
                   llvm::function_ref<void(Finding)> Report) const;

  /// Reports the probes in \p Compiled's assembly that are not known here.
  /// It passes over those of functions that had \p Earlier faults.
  void compareEmitted(const Run &Compiled, const Faults &Earlier,
                      Verdict &Result) const;

private:
  using Key = std::pair<uint64_t, uint32_t>;
  /// Why \p Caller's call probe cannot be that of a call to \p Callee.
  StringRef faultOfCall(const ir::Frame &Caller, StringRef Callee) const;

  /// FileCheck lines for the right probe in the frame \p Depth of \p I.
  std::vector<std::string> checksOfCall(const ir::Module &M,
                                        const ir::Function &F,
                                        const ir::Instruction &I,
                                        size_t Depth) const;

  const ir::Module &Probed;
  std::map<uint64_t, ir::ProbeDescriptor> Descriptors;
  /// The GUIDs of the probes that came with the input.
  std::set<uint64_t> UsedGuids;
  std::set<Key> Blocks;
  /// The callees of each call probe; an empty name for an indirect call.
  std::map<Key, std::set<std::string>> Calls;
  /// The call probes on each line; zero for a call without one.
  std::map<Key, std::set<uint32_t>> ProbesOfLine;
  /// The lines on which copies of one call have had different discriminators.
  std::set<Key> LinesWithUnequalCopies;
};

/// Checks the probes that \p Probed has just put into a module without any.
void checkInsertedProbes(const Run &Probed, const Dialect &D, Verdict &Result);

/// Checks that what the loader inlines gets no more than its call's share.
void checkInlinedFactors(Subject &Subj, Verdict &Result);

/// Checks that the copies of each probe share out exactly one whole, once
/// pseudo-probe-update has run on \p Optimised.
void checkProbeFactors(Subject &Subj, const Run &Optimised, Verdict &Result);

} // namespace miscount
