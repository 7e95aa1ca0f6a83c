// Where LLVM was when it died.
#pragma once

#include "harness/Harness.h"

namespace miscount {

struct Stack {
  /// What LLVM says that it was doing, such as running a pass.
  std::vector<std::string> Activities;
  /// Functions without their parameters, innermost first.
  std::vector<std::string> Frames;

  /// What a verifier says of its first error, and the pass that it ran after.
  std::string Complaint, LastPass;

  /// Reads the last words of a tool. Frames that only handle the signal go.
  static Stack fromLog(StringRef Log);
  /// The same for a tool that a verifier stopped, whose frames say nothing.
  static Stack fromVerifier(StringRef Log);

  /// The innermost function that is not one of a library or a container.
  StringRef suspect() const;
  /// Empty if nothing is known. Recursion is folded, and outer frames are cut.
  std::string text() const;
};

/// What the linked LLVM prints when it dies of \p J, with a symbolised stack.
std::string lastWordsOfLinkedLLVM(const Job &J, unsigned Seconds);

} // namespace miscount
