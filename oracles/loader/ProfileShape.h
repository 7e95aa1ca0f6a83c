// Facts about a profile that several oracles need.
#pragma once

#include "formats/ir/IRText.h"
#include <set>

namespace miscount {

/// The name that \p F's own profile goes by, after its suffix policy.
std::string profileNameOf(const ir::Function &F);

/// That name of each function that \p M defines or declares.
std::set<std::string> profileNamesIn(const ir::Module &M);

/// \p Symbol without the suffixes that the optimiser adds.
StringRef withoutAddedSuffixes(StringRef Symbol);

/// Whether LLVM cuts a name at a dot although that mixes up records of
/// \p Counts. Which function gets them then depends on the order of loading.
bool hasMiscutName(const ir::Module &M, const Profile &Counts);

/// Whether every release's loader and matcher come to \p F, and go by its own
/// checksum. They may pass over a local function that nothing calls, and take
/// another module's word on one that the linker can replace.
bool isSurelyVisited(const ir::Function &F);

using SamplesByName = std::map<std::string, Samples>;

/// Each function's samples, with contexts nested below their callers and
/// discriminators cut to \p Mask.
SamplesByName nestContexts(const Profile &P, uint32_t Mask = ~0u);

/// Visits everything nested in \p S, parents first.
void forEachInlinee(const Samples &S,
                    llvm::function_ref<void(const Samples &)> Visit);

/// How often a nested profile was entered, judged by its first record. Follows
/// FunctionSamples::getHeadSamplesEstimate, which has no option. The contexts
/// below a calling context are profiles of their own, and do not count.
uint64_t estimateEntries(const Samples &S, bool IsContext = false);

uint64_t largestCount(const Profile &P);

/// The functions of a profile, each before those it calls.
struct CallOrder {
  std::vector<std::string> TopDown;
  /// Those on a cycle or below one, which have no such place.
  std::set<std::string> Unordered;
};

/// With \p Static, that module's direct calls count too.
CallOrder orderByCalls(const SamplesByName &Roots,
                       const ir::Module *Static = nullptr);

} // namespace miscount
