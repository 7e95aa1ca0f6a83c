#pragma once

#include "cases/Model.h"
#include "fuzzers/worker/UserSetup.h"
#include "verdicts/known/KnownBugs.h"
#include "llvm/ADT/StringSet.h"

namespace miscount {

/// Runs inputs on the linked LLVM only for the coverage that they get there,
/// while another LLVM or a plugin is judged. The engine then keeps those that
/// reach new code.
class Guide {
public:
  /// The inputs in \p Corpora are always run, or the engine would drop them.
  static Expected<std::unique_ptr<Guide>> create(const Harness &Judged,
                                                 ArrayRef<std::string> Corpora);

  /// \p Bytes are \p Input as the engine has it. Returns whether LLVM died.
  bool run(StringRef Bytes, const Model &Input, const UserSetup &Setup);

private:
  std::unique_ptr<Harness> Linked = makeRecoveringHarness();
  std::vector<KnownBug> Avoided;
  llvm::StringSet<> Stored;
  bool IsBesideRunner = false;
};

} // namespace miscount
