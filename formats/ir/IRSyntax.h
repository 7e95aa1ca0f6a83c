// The pieces of a module's text, for code that rewrites it with an ir::Edit.
#pragma once

#include "formats/ir/IRText.h"
#include <set>

namespace miscount::ir {

/// Visits each word, and each name with its sigil ("%x", "@f", "!7", "#0"),
/// outside strings and comments.
void forEachToken(StringRef Text, llvm::function_ref<void(StringRef)> Visit);

/// Removes the text up to the first \p Separator outside brackets and strings,
/// and returns it trimmed.
StringRef takeItem(StringRef &Text, char Separator = ',');

/// Splits at each \p Separator outside brackets and strings, and trims.
std::vector<StringRef> splitList(StringRef Text, char Separator = ',');

/// What stands between the bracket that \p Text starts with and its partner.
StringRef bracketed(StringRef Text);

/// The text from the start of \p First to the end of \p Last.
inline StringRef span(StringRef First, StringRef Last) {
  return {First.data(), size_t(Last.end() - First.begin())};
}

StringRef textOf(const Block &B);

/// The line that declares \p F, to stand in place of its definition.
std::string declarationOf(const Function &F);

/// \p M with only declarations of these functions.
std::string withoutBodies(const Module &M, ArrayRef<std::string> Functions);

/// Each mention of a global outside strings and comments, without its "@".
std::vector<StringRef> globalNamesIn(StringRef Text);

/// The functions and variables that \p M mentions other than by calling them.
std::set<std::string> addressesTakenIn(const Module &M);

std::vector<StringRef> parameterTypes(const Function &F);

struct Attachment {
  /// Such as "dbg".
  StringRef Kind;
  /// With the comma or blank before it.
  StringRef Text;
};

/// The metadata on a line of an instruction, a function or a global.
std::vector<Attachment> attachmentsIn(StringRef Line);

/// What stands between the parentheses of a call of a name.
StringRef argumentsOf(const Instruction &Call);

/// The digits of a block probe's factor; empty if \p I has none.
StringRef probeFactorText(const Instruction &I);
/// The reference to its scope in a location or a lexical block.
StringRef scopeText(const Module &M, NodeId Id);
/// The digits of the discriminator in a DILexicalBlockFile.
StringRef discriminatorText(const Module &M, NodeId Scope);

/// The compile unit that a subprogram belongs to.
NodeId unitOf(const Module &M, NodeId Subprogram);

struct PhiEntry {
  /// With its brackets.
  StringRef Text;
  StringRef Value, Label;
};

std::vector<PhiEntry> entriesOf(const Instruction &Phi);

/// The same operation as a call, without metadata.
std::string invokeAsCall(const Instruction &Invoke);

/// The text of \p I, which has a discriminator, with another one. Its location
/// is written in place, so LLVM has to print the result before it is read.
std::string withDiscriminator(const Module &M, const Instruction &I,
                              uint32_t Discriminator);

/// Such as ", !dbg !7"; empty if \p I has no location.
std::string locationSuffix(const Instruction &I);

/// Lets \p Change edit the list in each "@name(...)", of headers and of calls.
std::string
changeArgumentLists(StringRef Text,
                    llvm::function_ref<void(StringRef Function, bool IsHeader,
                                            std::vector<std::string> &Items)>
                        Change);

} // namespace miscount::ir
