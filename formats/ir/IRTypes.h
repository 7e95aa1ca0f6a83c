// Types, spelled as LLVM prints them. Where the text does not settle a type,
// there is none.
#pragma once

#include "formats/ir/IRText.h"

namespace miscount::ir {

std::optional<std::string> returnType(const Module &M, const Function &F);

/// "void" for an instruction without a result.
std::optional<std::string> resultType(const Module &M, const Instruction &I);

} // namespace miscount::ir
