// An executable with the exact trace of its run, and the calling contexts that
// the trace went through.
#pragma once

#include "formats/ir/IRText.h"
#include "harness/training/Emulator.h"

namespace miscount {

struct TracedBinary {
  struct Context {
    /// A position in Contexts. The first is its own caller.
    unsigned Caller = 0;
    /// The address of the call.
    uint32_t Site = 0;
    /// The caller's frame is gone, so no stack sample shows it.
    bool IsTailCall = false;
  };

  /// \p Optimised is the module that \p Object was made of.
  TracedBinary(StringRef Object, const ir::Module &Optimised,
               unsigned TimeLimitSeconds, bool ReversesSections);

  /// Whether the branch at this position enters a function, as opposed to going
  /// round a loop at its start.
  bool isCall(size_t Branch) const;

  /// Why there is no trace; mostly empty.
  std::string Problem;
  Executable Binary;
  EmulatedRun Run;
  /// The first is that of `main`'s caller, and the second that of `main`.
  std::vector<Context> Contexts;
  /// For each branch, the context that it leads into.
  std::vector<unsigned> ContextAfter;
  /// The branches after which a sample may end, in rising order. The last
  /// branch is one.
  std::vector<size_t> SampleEnds;
};

/// How `perf script` is to show a trace.
struct SampleStyle {
  bool HasStacks = false;
  /// Where each process has the code; zero for the address in the file. The
  /// samples are dealt out to them.
  std::vector<uint64_t> LoadAddresses = {0};
  /// All processes start before the first sample, and then take turns.
  bool Interleaves = false;
};

/// Samples that together hold each range of the trace once.
std::string perfScript(const TracedBinary &Traced, const SampleStyle &Style);

} // namespace miscount
