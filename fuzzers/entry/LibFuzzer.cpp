// The libFuzzer entry points. The binary's name, fuzz-TARGET, picks the target.
#include "cases/Lower.h"
#include "fuzzers/Mutator.h"
#include "fuzzers/Worker.h"

using namespace miscount;

static Target Kind;

__attribute__((
    used,
    section("__libfuzzer_extra_counters"))) static uint8_t Features[1 << 14];

static Model modelOf(const uint8_t *Data, size_t Size) {
  return {Kind, decode(llvm::toStringRef({Data, Size}), Kind).Root};
}

static size_t store(const Model &M, uint8_t *Data, size_t MaxSize) {
  return encode(M).copy(reinterpret_cast<char *>(Data), MaxSize);
}

extern "C" int LLVMFuzzerInitialize(int *, char ***Arguments) {
  Kind = llvm::ExitOnError("run this as fuzz-TARGET: ", 2)(
      parseTarget(StringRef(**Arguments).rsplit("fuzz-").second));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  // Made on first use, so that its signal handlers come after the engine's.
  static Worker Runner(Kind);
  auto Count = [](uint64_t Feature) {
    Features[Feature % sizeof(Features)] = 1;
  };
  return Runner.run(llvm::toStringRef({Data, Size}), Count) ? 0 : -1;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t MaxSize, unsigned Seed) {
  Random Dice(Seed);
  return store(mutate(modelOf(Data, Size), Dice), Data, MaxSize);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *Data, size_t Size,
                                            const uint8_t *Other,
                                            size_t OtherSize, uint8_t *Out,
                                            size_t MaxSize, unsigned Seed) {
  Random Dice(Seed);
  Model Child = modelOf(Data, Size);
  graft(Child, modelOf(Other, OtherSize), Dice);
  return store(normalized(mutate(std::move(Child), Dice)), Out, MaxSize);
}
