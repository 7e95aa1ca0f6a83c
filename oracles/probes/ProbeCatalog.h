#pragma once

#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "oracles/probes/EmittedProbes.h"
#include <set>

namespace miscount {

extern const Rule BlockProbeInventedRule, CallProbeInheritedRule,
    CallProbeLostRule;

/// A case's module as it is once it has its probes.
struct ProbeInsertion {
  const Run *Probed = nullptr;
  /// The case's own passes have put them in.
  bool WasInserted = false;
  /// The passes that are still to run.
  std::string LaterPasses;
};
ProbeInsertion runInsertion(const Case &C, Session &S);

/// A trace prints the whole module after each pass on each function.
bool isTooLargeToTrace(const ir::Module &M);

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

  /// Reports the calls whose probes one pass has turned into other
  /// discriminators. Unlike compare(), this can tell them from merged calls.
  void compareStep(const ir::Module &Before, const ir::Module &After,
                   const Job &Evidence, Faults &Reported,
                   llvm::function_ref<void(Finding)> Report) const;

  /// Reports the probes in the case's assembly that are not known here, or
  /// whose inline stack the optimised module lacks. It passes over those of
  /// functions that had \p Earlier faults.
  void compareEmitted(Subject &Subj, const Faults &Earlier,
                      Verdict &Result) const;

  /// The GUID under which the probes of a function with this debug name belong.
  /// A part that was split off, such as "f.resume", has those of its whole.
  uint64_t ownerOf(StringRef Function) const;

private:
  using Key = std::pair<uint64_t, uint32_t>;
  /// A GUID that the input used without describing it is the input's fault.
  bool isExplained(uint64_t Guid) const {
    return Descriptors.count(Guid) || UsedGuids.count(Guid);
  }
  bool isKnown(const EmittedProbe &Probe) const;
  bool mayBeMerged(Key Line, StringRef Callee) const;
  /// Whether a pass has made \p Subprogram for code that it split off.
  bool isSplitPart(const ir::Module &Later, ir::NodeId Subprogram) const;
  /// Whether the frame \p Depth of \p I is a call that outlining has made.
  bool callsSplitPart(const ir::Module &Later, const ir::Instruction &I,
                      size_t Depth) const;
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
  /// The plain names of the subprograms, as they are printed.
  std::set<StringRef> PlainNames;
  std::set<Key> Blocks;
  /// The callees of each call probe; an empty name for an indirect call.
  std::map<Key, std::set<std::string>> Calls;
  /// The base discriminators that each call probe has come with.
  std::map<Key, std::set<std::optional<uint32_t>>> Bases;
  /// The call probes on each line; zero for a call without one.
  std::map<Key, std::set<uint32_t>> ProbesOfLine;
  /// The lines on which copies of one call have had different discriminators.
  std::set<Key> LinesWithUnequalCopies;
};

/// Checks the probes that \p Probed has just put into a module without any.
void checkInsertedProbes(const Run &Probed, const Capabilities &Caps,
                         Verdict &Result);

/// Whether a call in \p M has a discriminator that is no probe.
bool hasPlainDiscriminator(const ir::Module &M);

/// Checks that the loader leaves no probe if it is told to remove them.
void checkRemovedProbes(Subject &Subj, Verdict &Result);

/// Checks that each call is emitted with the probe that it has in the IR.
void checkEmittedCalls(Subject &Subj, const ProbeCatalog &Catalog,
                       Verdict &Result);

/// The case's code as it is when no calls are merged.
const Run &runWithoutMerging(const Run &Compiled, Session &S);
/// The same without the SimplifyCFG that AArch64's code generator runs.
const Run &runWithoutLateSimplifyCFG(const Run &Compiled, Session &S);

/// Checks that what the loader inlines gets no more than its call's share.
void checkInlinedFactors(Subject &Subj, Verdict &Result);

/// Checks that the copies of each probe share out exactly one whole, once
/// pseudo-probe-update has run on \p Optimised.
void checkProbeFactors(Subject &Subj, const Run &Optimised, Verdict &Result);

} // namespace miscount
