#pragma once

#include "formats/ir/IRSyntax.h"
#include "reducers/Reduction.h"

namespace miscount::ir {

/// An edit that keeps a module valid: uses of what it erases become zero, phis
/// follow the edges, and metadata that nothing uses goes.
class Change : public Edit {
public:
  explicit Change(const Module &M) : Edit(M.Text), M(M) {}

  const Module &M;

  /// Has \p With stand wherever \p F uses the value or label \p Name.
  void substitute(const Function &F, StringRef Name, std::string With);
  /// Has a null pointer stand wherever the global \p Name is used.
  void forgetGlobal(StringRef Name);
  void erase(const Function &F, const Instruction &I);
  void erase(const Function &F, const Block &B);

  std::string finish();

private:
  using Substitutes = llvm::StringMap<std::string>;
  std::string substituted(StringRef Text) const;

  llvm::StringMap<Substitutes> Locals;
  Substitutes Globals;
};

/// Fits every type, and LLVM prints it as the type's own zero.
constexpr StringRef Zero = "zeroinitializer";

/// Lets \p Reduce edit each module of \p C, unless it is MIR or unsupported.
void changeModules(Case &C, llvm::function_ref<void(Change &)> Reduce);

/// The same for each function with a body.
void changeFunctions(
    Case &C, llvm::function_ref<void(const Function &, Change &)> Reduce);

} // namespace miscount::ir
