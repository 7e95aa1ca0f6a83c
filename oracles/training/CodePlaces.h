// Where in the source an executable's code says that it comes from.
#pragma once

#include "formats/elf/ProbeSection.h"
#include "harness/Session.h"
#include "harness/training/TracedBinary.h"
#include <memory>

namespace llvm {
class DWARFContext;
} // namespace llvm

namespace miscount {

/// An inline context, outermost first. The last frame has the code's own site.
using InlinePath = std::vector<ContextFrame>;

/// What one run of an instruction adds to.
struct CodePlace {
  InlinePath Path;
  /// A line's duplication factor.
  uint32_t Factor = 1;
  bool IsCallProbe = false;
  /// Merging two locations of one line gives zero.
  uint32_t Column = 0;
};

class CodePlaces {
public:
  static const CodePlaces &of(const TracedBinary &Traced, Session &S);

  explicit CodePlaces(const Executable &Binary);
  CodePlaces(CodePlaces &&);
  ~CodePlaces();

  /// The instruction's probes, or else its line if it has one.
  ArrayRef<CodePlace> at(uint64_t Address) const;
  /// The place of a call; null if it has none.
  const CodePlace *ofCall(uint64_t Address) const;
  /// The name that a profile has for the function at \p Address; empty if there
  /// is none.
  std::string functionAt(uint64_t Address) const;

  /// Why the probes cannot be read; mostly empty.
  std::string Problem;
  bool HasProbes = false, IsFlowSensitive = false;
  ProbesByAddress Probes;

private:
  CodePlace lineAt(uint64_t Address) const;

  const Executable &Binary;
  std::unique_ptr<llvm::DWARFContext> Dwarf;
  mutable std::map<uint64_t, std::vector<CodePlace>> Known;
};

/// How often each instruction ran in each context, by context and address.
using InstructionCounts = std::map<std::pair<unsigned, uint32_t>, uint64_t>;

/// Without \p ByContext, all are in context zero.
InstructionCounts countInstructions(const TracedBinary &Traced, bool ByContext);

/// Whether some function's code is in several sections.
inline bool hasSplitFunction(const TracedBinary &Traced) {
  return llvm::any_of(Traced.Binary.Functions,
                      [](const Executable::Function &F) { return F.isPart(); });
}

} // namespace miscount
