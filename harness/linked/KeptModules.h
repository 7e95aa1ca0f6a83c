// A case's twins give the loader the same prepared module many times. That
// module is kept as the passes left it, and copied in place of parsing its
// text.
#pragma once

#include "support/Support.h"
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace miscount::linked {

struct ModuleInContext {
  std::shared_ptr<llvm::LLVMContext> Context;
  std::unique_ptr<llvm::Module> M;
};

/// Keeps \p Printed, which prints as \p Text, in place of an older module.
void keepModule(StringRef Text, ModuleInContext Printed);

/// What parsing \p Text would give, or no module if none was kept for it. The
/// copy shares debug info and constants with the kept one, so it is only for
/// passes that neither change the first nor walk the users of the second.
ModuleInContext copyOfKeptModule(StringRef Text);

/// Forgets the kept modules, whose contexts a crash may have left in any state.
void abandonKeptModules();

} // namespace miscount::linked
