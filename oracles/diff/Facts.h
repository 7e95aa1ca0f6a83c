#pragma once

#include "harness/Session.h"

namespace miscount {

/// One thing that an LLVM made of a case, in terms that all releases share.
struct Fact {
  StringRef Kind;
  std::string Where;
  std::string Value;
  /// Two facts are comparable only if this is equal too. The weights of a
  /// function that inlined other calls are not those of the same branches.
  std::string Premise;
  /// The counts in Value, if it is made of such, and what they count.
  std::vector<uint64_t> Counts;
  std::string Counted;

  std::string key() const { return cat(Kind, "\n", Where, "\n", Premise); }
};

std::vector<Fact> factsOf(const Case &C, Session &S);

/// Those of one printed module.
std::vector<Fact> factsOfModule(StringRef Text);

} // namespace miscount
