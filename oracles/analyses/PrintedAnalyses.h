// What opt prints of branch probabilities and block frequencies. Every release
// has these printers, and a lit test can use them.
#pragma once

#include "formats/ir/IRText.h"

namespace miscount {

constexpr StringRef AnalysisPrinters = "print<branch-prob>,print<block-freq>";

struct PrintedValue {
  double Value = 0;
  StringRef Line;
};

/// What AnalysisPrinters say of one function.
struct PrintedAnalyses {
  /// For each way of each terminator. Ways to one block each have their sum.
  std::vector<PrintedValue> Probabilities;
  /// For each block, against the entry.
  std::vector<PrintedValue> Frequencies;

  bool fits(const ir::Function &F) const;
};

/// By function, each time that the printers ran. It refers into \p Log.
llvm::StringMap<std::vector<PrintedAnalyses>> readAnalyses(StringRef Log);

} // namespace miscount
