// Recognises a condition after a pass has renumbered or negated it.
#pragma once

#include "formats/ir/WeightSites.h"

namespace miscount {

struct Condition {
  /// Equal for conditions that are computed alike, or as each other's negation.
  uint64_t Form = 0;
  bool IsNegated = false;
  /// It comes from a phi, whose inputs a pass may have negated unseen.
  bool IsMerged = false;
};

class Conditions {
public:
  explicit Conditions(const ir::Function &F);

  /// \p Value is such as "%c".
  Condition of(StringRef Value) const;

private:
  uint64_t formOf(StringRef Value, unsigned Depth) const;
  Condition ofCompare(const ir::Instruction &Compare) const;

  llvm::DenseMap<StringRef, const ir::Instruction *> Makers;
};

} // namespace miscount
