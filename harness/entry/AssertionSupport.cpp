// What the recompiled files of LLVM need at link time, and neither the stock
// libraries nor a binary without libFuzzer has.
#include <cstdint>

// libFuzzer's own definitions take the place of these.
extern "C" __attribute__((weak)) void
__sanitizer_cov_8bit_counters_init(char *, char *) {}
extern "C" __attribute__((weak)) void
__sanitizer_cov_pcs_init(const uintptr_t *, const uintptr_t *) {}
