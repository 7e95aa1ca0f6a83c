// The instructions of LLVM 10 to 22. Any other makes a module unsupported.
#pragma once

#include "support/Support.h"

namespace miscount::ir {

/// Where an instruction's text has the type of its result.
enum class ResultRule {
  Void,
  Token,
  FirstOperand,
  SecondOperand,
  Cast,
  Compare,
  Call,
  Alloca,
  ElementPointer,
  ExtractElement,
  ExtractValue,
  Shuffle,
  CompareExchange,
};

struct OpcodeInfo {
  ResultRule Result;
  bool IsTerminator = false;
};

std::optional<OpcodeInfo> findOpcode(StringRef Name);

} // namespace miscount::ir
