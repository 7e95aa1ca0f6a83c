// The model's mutators as a library for afl-fuzz.
#include "fuzzers/Mutator.h"

using namespace miscount;

namespace {

struct MutatorState {
  Random Rng;
  Target Kind;
  std::string Result;
};

} // namespace

// NOLINTBEGIN(readability-identifier-naming): afl-fuzz names these.
extern "C" MutatorState *afl_custom_init(void *, unsigned Seed) {
  const char *Name = getenv("MISCOUNT_TARGET");
  return new MutatorState{Random(Seed),
                          llvm::ExitOnError("set MISCOUNT_TARGET: ",
                                            2)(parseTarget(Name ? Name : ""))};
}

extern "C" size_t afl_custom_fuzz(MutatorState *State, const char *Data,
                                  size_t Size, char **Out, const char *Other,
                                  size_t OtherSize, size_t MaxSize) {
  bool Crosses = Other && State->Rng.percent(50);
  State->Result =
      mutateBytes(State->Kind, {Data, Size},
                  Crosses ? StringRef(Other, OtherSize) : "", State->Rng);
  *Out = State->Result.data();
  return std::min(State->Result.size(), MaxSize);
}

/// A case takes milliseconds, so afl-fuzz's own hundreds for each entry would
/// leave most of the queue untouched.
extern "C" unsigned afl_custom_fuzz_count(MutatorState *, const char *,
                                          size_t) {
  return 32;
}

extern "C" void afl_custom_deinit(MutatorState *State) { delete State; }
// NOLINTEND(readability-identifier-naming)
