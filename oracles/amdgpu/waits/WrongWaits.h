// Holds each wait that LLVM has placed against the operations in flight.
#pragma once

#include "harness/Session.h"
#include "oracles/amdgpu/waits/InFlight.h"

namespace miscount::waits {

struct WrongWait {
  enum KindType : uint8_t { TooWeak, TooStrict, Cautious };

  KindType Kind = TooWeak;
  /// Positions in the WaitCode.
  unsigned Block = 0, Step = 0;
  Counter On = Loads;
  Need Needed;
  Caution Why = Caution::None;
  /// Those on that counter, before the wait.
  std::vector<Pending> Operations;
};

struct WaitReview {
  unsigned Checked = 0;
  std::vector<WrongWait> Wrong;
};

WaitReview reviewWaits(const WaitCode &Code);

/// The word for a signature, and a clause for people.
std::pair<StringRef, StringRef> describe(Caution Why);

/// Visits each function that has gone through the pass in \p Compiled.
void forEachWaitCode(
    const Run &Compiled, Session &S,
    llvm::function_ref<void(StringRef Name, const WaitCode &)> Visit);

} // namespace miscount::waits
