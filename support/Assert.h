// Assertions on miscount's own invariants. We must build with NDEBUG to match
// LLVM's stock libraries, so assert() would never run.
#pragma once

namespace miscount {

[[noreturn]] void failAssertion(const char *File, int Line, const char *Claim);

} // namespace miscount

/// Checked in every build. Bad input must get an error instead.
#define MISCOUNT_ASSERT(Condition, Claim)                                      \
  ((Condition) ? void() : ::miscount::failAssertion(__FILE__, __LINE__, Claim))
