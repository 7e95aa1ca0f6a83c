// The little of IR's grammar that reductions need beyond ir::Module.
#pragma once

#include "formats/ir/IRText.h"

namespace miscount::ir {

/// Visits each word, and each name with its sigil ("%x", "@f", "!7", "#0"),
/// outside strings and comments.
void forEachToken(StringRef Text, llvm::function_ref<void(StringRef)> Visit);

/// Splits at each \p Separator outside brackets and strings, and trims.
std::vector<StringRef> splitList(StringRef Text, char Separator = ',');

/// What stands between the bracket that \p Text starts with and its partner.
StringRef bracketed(StringRef Text);

/// The text from the start of \p First to the end of \p Last.
inline StringRef span(StringRef First, StringRef Last) {
  return {First.data(), size_t(Last.end() - First.begin())};
}

StringRef textOf(const Block &B);
/// From "define" or "declare" to the function's last character.
StringRef textOf(const Module &M, const Function &F);

/// The parameters in \p F's header, without their parentheses.
StringRef parametersOf(const Function &F);

/// Such as "%x"; empty if \p I has no result.
StringRef resultOf(const Instruction &I);

/// The type that \p Text starts with.
StringRef leadingType(StringRef Text);

/// Such as ", !dbg !7"; empty if \p I has no location.
std::string locationSuffix(const Instruction &I);

/// Lets \p Change edit the list in each "@name(...)", of headers and of calls.
std::string
changeArgumentLists(StringRef Text,
                    llvm::function_ref<void(StringRef Function, bool IsHeader,
                                            std::vector<std::string> &Items)>
                        Change);

} // namespace miscount::ir
