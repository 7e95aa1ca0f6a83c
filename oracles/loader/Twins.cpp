#include "oracles/loader/Twins.h"
#include "formats/ir/IRSyntax.h"
#include "oracles/loader/ProfileShape.h"

namespace miscount {

std::string withoutInlining(const ir::Module &M) {
  ir::Edit Change(M.Text);
  for (StringRef Group : M.attributeGroups())
    for (StringRef Attribute : ir::splitList(Group, ' '))
      if (Attribute == "alwaysinline")
        Change.replace(Attribute, "noinline");
  // The loader inlines only functions with debug info, which have attributes
  // if it is to load them.
  for (const ir::Function &F : M.Functions)
    if (!F.Blocks.empty() && !F.Group.empty() && !F.hasAttribute("noinline"))
      Change.replace(F.Group, cat("noinline ", F.Group));
  return Change.apply();
}

void replaceAttributes(ir::Edit &Change, const ir::Function &F,
                       ArrayRef<StringRef> Dropped, StringRef Added) {
  std::vector<StringRef> Kept = ir::splitList(F.Attributes, ' ');
  llvm::erase_if(Kept, [&](StringRef Attribute) {
    return llvm::any_of(
        Dropped, [&](StringRef Start) { return Attribute.starts_with(Start); });
  });
  Kept.push_back(Added);
  // A function without attributes is not loaded.
  if (!F.Group.empty())
    Change.replace(F.Group, llvm::join(Kept, " "));
}

void makeExternal(ir::Edit &Change, const ir::Function &F) {
  // The linkage is the word after "define".
  if (F.isLocal())
    Change.replace(ir::splitList(F.Header, ' ')[1], "external");
}

std::string withExternalLinkage(const ir::Module &M,
                                const std::set<std::string> &Names) {
  ir::Edit Change(M.Text);
  for (const ir::Function &F : M.Functions)
    if (Names.count(profileNameOf(F)))
      makeExternal(Change, F);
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
