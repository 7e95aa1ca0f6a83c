// Runs an executable's `main` in Unicorn. Nothing that it does reaches this
// machine: there are no system calls, and miscount is its C library.
#pragma once

#include "formats/elf/Executable.h"
#include <map>

namespace miscount {

struct TakenBranch {
  enum KindType : uint8_t { Jump, Call, Return };

  uint32_t From = 0, To = 0;
  KindType Kind = Jump;
};

struct EmulatedRun {
  static constexpr StringRef WhyEndless =
      "the program runs too long; --time-limit allows more";
  /// An endless program's trace is cut to this many branches.
  static constexpr size_t BranchesIfEndless = 10'000;

  /// Why nothing can be learnt from the run; mostly empty.
  std::string Problem;
  /// It was still running at the limit.
  bool IsEndless = false;
  /// From the call of `main` on, with those to and from the library.
  std::vector<TakenBranch> Branches;
  /// For each byte of code, the size of the instruction that ran there.
  std::vector<uint8_t> Sizes;
  uint32_t Status = 0;
  /// How often it called each function that nothing defines.
  std::map<std::string, uint64_t> OpaqueCalls;
  /// The final bytes of the variable that was asked for.
  std::string Variable;

  unsigned sizeAt(uint64_t Address) const {
    return Sizes[Address - Executable::CodeStart];
  }
};

EmulatedRun emulate(const Executable &Binary, unsigned TimeLimitSeconds,
                    StringRef Variable = "", size_t VariableBytes = 0);

} // namespace miscount
