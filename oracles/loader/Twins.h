#pragma once

#include "harness/Session.h"
#include "oracles/loader/Annotations.h"

namespace miscount {

/// The text of \p M with every definition marked noinline.
std::string withoutInlining(const ir::Module &M);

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
