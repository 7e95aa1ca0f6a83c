// The libFuzzer entry points. The binary's name, fuzz-TARGET, picks the target.

#include "fuzzers/Mutator.h"
#include "fuzzers/worker/Worker.h"

using namespace miscount;

static Target Kind;

__attribute__((
    used,
    section("__libfuzzer_extra_counters"))) static uint8_t Features[1 << 14];

extern "C" int LLVMFuzzerInitialize(int *, char ***Arguments) {
  Kind = targetOfProgram(**Arguments);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  // Made on first use, so that its signal handlers come after the engine's.
  static Worker Runner(Kind);
  auto Count = [](uint64_t Feature) {
    Features[Feature % sizeof(Features)] = 1;
  };
  bool IsWorthKeeping = Runner.run(llvm::toStringRef({Data, Size}), Count);
  // Only libFuzzer knows this result; honggfuzz dies of any but zero.
  return IsWorthKeeping || !MISCOUNT_ENGINE_IS_LIBFUZZER ? 0 : -1;
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *Data, size_t Size,
                                            const uint8_t *Other,
                                            size_t OtherSize, uint8_t *Out,
                                            size_t MaxSize, unsigned Seed) {
  Random Rng(Seed);
  return mutateBytes(Kind, llvm::toStringRef({Data, Size}),
                     llvm::toStringRef({Other, OtherSize}), Rng)
      .copy(reinterpret_cast<char *>(Out), MaxSize);
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t MaxSize, unsigned Seed) {
  return LLVMFuzzerCustomCrossOver(Data, Size, nullptr, 0, Data, MaxSize, Seed);
}
