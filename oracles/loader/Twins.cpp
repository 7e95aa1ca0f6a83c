#include "oracles/loader/Twins.h"

namespace miscount {

std::string withoutInlining(const ir::Module &M) {
  ir::Edit Change(M.Text);
  for (StringRef Line : llvm::split(M.Text, '\n'))
    if (size_t At = Line.find(" alwaysinline ");
        Line.starts_with("attributes #") && At != StringRef::npos)
      Change.replace(Line.substr(At, strlen(" alwaysinline")), " noinline");
  // The loader inlines only functions with debug info, which have attributes
  // if it is to load them.
  for (const ir::Function &F : M.Functions)
    if (size_t At = F.Header.rfind(" #"); !F.Blocks.empty() &&
                                          At != StringRef::npos &&
                                          !F.Attributes.contains("noinline"))
      Change.insertAfter(F.Header.take_front(At), " noinline");
  return Change.apply();
}

std::optional<Disagreement> firstDisagreement(
    ArrayRef<Annotation> First, ArrayRef<Annotation> Second,
    llvm::function_ref<bool(const Annotation &, const Annotation &)> Agree) {
  for (auto [A, B] : llvm::zip(First, Second)) {
    if (A.Kind != B.Kind)
      return Disagreement{First[0], Second[0]};
    if (!Agree(A, B))
      return Disagreement{A, B};
  }
  if (First.size() != Second.size())
    return Disagreement{First[0], Second[0]};
  return std::nullopt;
}

} // namespace miscount
