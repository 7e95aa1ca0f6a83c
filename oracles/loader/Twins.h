#pragma once

#include "harness/Session.h"
#include "oracles/loader/Annotations.h"
#include <set>

namespace miscount {

/// The text of \p M with every definition marked noinline.
std::string withoutInlining(const ir::Module &M);

/// Gives \p F the attribute \p Added, in place of those that start with one of
/// \p Dropped. Other functions of its attribute group stay as they are.
void replaceAttributes(ir::Edit &Change, const ir::Function &F,
                       ArrayRef<StringRef> Dropped, StringRef Added);

/// Gives \p F external linkage, if it is local.
void makeExternal(ir::Edit &Change, const ir::Function &F);

/// The text of \p M, with external linkage for the local ones of \p Names.
std::string withExternalLinkage(const ir::Module &M,
                                const std::set<std::string> &Names);

/// A place where two modules' annotations disagree.
struct Disagreement {
  Annotation First, Second;
};

/// The first annotation of \p First that \p Agree rejects. If the two functions
/// differ in shape, their entry counts stand for the whole.
std::optional<Disagreement> firstDisagreement(
    ArrayRef<Annotation> First, ArrayRef<Annotation> Second,
    llvm::function_ref<bool(const Annotation &, const Annotation &)> Agree);

} // namespace miscount
