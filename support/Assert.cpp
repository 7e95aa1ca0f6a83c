#include "support/Assert.h"
#include <cstdio>
#include <cstdlib>

namespace miscount {

void failAssertion(const char *File, int Line, const char *Claim) {
  std::fprintf(stderr, "miscount: internal error: %s:%d expects that %s\n",
               File, Line, Claim);
  std::abort();
}

} // namespace miscount
