#pragma once

#include "support/Support.h"

namespace miscount {

/// A .pseudoprobe directive.
struct EmittedProbe {
  /// Its operands.
  StringRef Text;
  uint64_t Guid = 0;
  uint32_t Id = 0;
  bool IsBlock = true;
  uint32_t Discriminator = 0;
  /// The GUID and call probe of each caller that it was inlined into.
  std::vector<std::pair<uint64_t, uint32_t>> Callers;
  /// The symbol that it was emitted in. Older releases do not print it.
  StringRef Function;
};

std::vector<EmittedProbe> emittedProbes(StringRef Assembly);

/// A call or a tail call of x86 or AArch64.
struct EmittedCall {
  /// The symbol of the function that it is in, and its line.
  StringRef Function, Text;
  /// The symbol in its operand; empty for a register.
  StringRef Target;
  bool IsIndirect = false, IsTail = false, IsConditional = false;
  /// The last call probe in its block that no other call has taken.
  std::optional<EmittedProbe> Probe;
  /// Other instructions stand between the two.
  bool IsProbeApart = false;
};

/// AArch64's indirect tail calls look like jumps, and are not among them.
std::vector<EmittedCall> emittedCalls(StringRef Assembly);

} // namespace miscount
