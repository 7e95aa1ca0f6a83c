#pragma once

#include "support/Support.h"
#include "llvm/Support/xxhash.h"
#include <initializer_list>

namespace miscount {

/// SplitMix64. Stored models name seeds, so unlike the standard library's
/// distributions this must give the same numbers everywhere.
class Random {
public:
  explicit Random(uint64_t Seed) : State(Seed) {}
  Random(uint64_t Seed, StringRef Salt)
      : State(Seed ^ llvm::xxh3_64bits(Salt)) {}

  uint64_t next() {
    uint64_t Z = State += 0x9E3779B97F4A7C15;
    Z = (Z ^ (Z >> 30)) * 0xBF58476D1CE4E5B9;
    Z = (Z ^ (Z >> 27)) * 0x94D049BB133111EB;
    return Z ^ (Z >> 31);
  }

  uint64_t below(uint64_t Bound) { return Bound ? next() % Bound : 0; }
  uint64_t between(uint64_t Low, uint64_t High) {
    return Low + below(High - Low + 1);
  }
  bool percent(unsigned Chance) { return below(100) < Chance; }

  template <typename T> T pick(std::initializer_list<T> Choices) {
    return Choices.begin()[below(Choices.size())];
  }
  template <typename Range> auto &element(Range &Choices) {
    return Choices[below(std::size(Choices))];
  }

  /// A number next to a power of two at which arithmetic changes.
  uint64_t boundary() {
    unsigned Bits = pick({0u, 7u, 16u, 24u, 31u, 32u, 32u, 33u, 53u, 63u, 64u});
    return (Bits == 64 ? 0 : uint64_t(1) << Bits) + below(5) - 2;
  }

private:
  uint64_t State;
};

} // namespace miscount
