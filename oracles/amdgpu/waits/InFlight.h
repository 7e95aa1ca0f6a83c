// The operations that may be in flight at a point, on any path to it.
#pragma once

#include "oracles/amdgpu/waits/WaitCode.h"

namespace miscount::waits {

enum class View : uint8_t {
  /// What the hardware guarantees.
  Exact,
  /// What follows if a counter with several queues says nothing until zero.
  Careful,
  /// The same, but only a wait that is meant for an operation ends it.
  Forgetful,
};

struct Pending {
  /// A position in WaitCode::Steps.
  unsigned Operation = 0;
  Step::Issue As;
  /// The fewest operations that must return after it, over all paths.
  unsigned Behind = 0;
};

struct Need {
  unsigned Count = NoWait;
  /// A position in WaitCode::Steps.
  unsigned For = 0;
  Caution Why = Caution::None;
};

class InFlight {
public:
  /// The state at the function's entry.
  InFlight(const WaitCode &Code, View Seen);

  /// The weakest wait on \p Which that lets \p Next run.
  Need need(const Step &Next, Counter Which) const;
  /// Runs the step at \p Position, after its waits.
  void advance(unsigned Position);
  /// Returns whether anything was new.
  bool merge(const InFlight &Other);
  ArrayRef<Pending> operations() const { return Operations; }

private:
  /// Why only zero says that \p Operation has returned, in a careful view.
  Caution disorderFor(const Pending &Operation) const;
  /// Whether only a count of zero is believed, as a flat access is in flight.
  bool distrustsForFlat(Counter Which) const;
  bool isDoubtful(const Pending &Operation) const {
    return Operation.As.On == Shared &&
           Code->Steps[Operation.Operation].LoadsToLDS;
  }
  unsigned countFor(const Pending &Operation) const;
  void wait(Counter Which, unsigned Count);
  void issue(unsigned Position, Step::Issue As);

  const WaitCode *Code;
  View Seen;
  std::vector<Pending> Operations;
  /// For each counter, a bit for each queue used since it was last zero.
  std::array<uint8_t, std::size(AllCounters)> Queues{};
};

/// The state at the start of each block; absent for an unreachable one.
std::vector<std::optional<InFlight>> solveInFlight(const WaitCode &Code,
                                                   View Seen);

} // namespace miscount::waits
