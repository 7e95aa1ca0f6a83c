#include "oracles/known/Precedence.h"
#include "oracles/known/KnownBugs.h"

namespace miscount {

static thread_local NewBugsFirst *Innermost = nullptr;

NewBugsFirst::NewBugsFirst(StringRef Oracle, unsigned Major)
    : Outer(std::exchange(Innermost, this)), Oracle(Oracle), Major(Major) {}

NewBugsFirst::~NewBugsFirst() { Innermost = Outer; }

bool NewBugsFirst::prefers(Finding &Later, Finding &Earlier) {
  if (!Innermost)
    return false;
  Later.Oracle = Earlier.Oracle = Innermost->Oracle.str();
  return mayBeKnown(Earlier, Innermost->Major) &&
         !mayBeKnown(Later, Innermost->Major);
}

} // namespace miscount
