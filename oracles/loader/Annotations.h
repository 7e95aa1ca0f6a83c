// The counts that the IR loader leaves on a module.
#pragma once

#include "formats/ir/IRText.h"
#include "oracles/CheckLines.h"

namespace miscount {

struct Annotation {
  enum KindType : uint8_t { Entry, Branch, Call, Targets };

  KindType Kind = Entry;
  const ir::Function *Function = nullptr;
  /// Null for an entry count.
  const ir::Block *Block = nullptr;
  const ir::Instruction *Instruction = nullptr;
  /// Empty where LLVM left none. For Targets: the total, then each GUID with
  /// its count.
  std::vector<uint64_t> Values;

  /// "entry-count", "branch-weight", "call-count" or "call-targets".
  StringRef kindName() const;
  /// Such as "the branch in %a of f".
  std::string where() const;
  std::string valueText() const;
  /// FileCheck lines that match this annotation with these values.
  std::vector<std::string> checks() const;
};

/// One for the entry, and one for each call and each branch, in order.
std::vector<Annotation> annotationsOf(const ir::Module &M,
                                      const ir::Function &F);

/// Whether the loader gave \p F counts from samples. An entry count of zero
/// says only that it found none, and a function that it passes over keeps its
/// own.
bool wasAnnotated(const ir::Module &Prepared, const ir::Module &Loaded,
                  const ir::Function &F);

/// The values that say something. Promoted targets go by the symbol's GUID.
std::vector<uint64_t> meaningOf(const Annotation &A);

/// Whether \p B ends in the test that promoting an indirect call adds.
bool endsInPromotion(const ir::Function &F, const ir::Block &B);

/// The count of a call target that has been promoted.
constexpr uint64_t PromotedTarget = ~uint64_t(0);

} // namespace miscount
