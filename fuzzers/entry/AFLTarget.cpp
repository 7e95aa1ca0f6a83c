// A target for afl-fuzz, in persistent mode. The name of the program,
// afl-fuzz-TARGET, picks the target.
#include "fuzzers/worker/Worker.h"
#include "llvm/Support/MemoryBuffer.h"
#include <csignal>
#include <sys/prctl.h>

using namespace miscount;

// NOLINTBEGIN(readability-identifier-naming): AFL++'s runtime names these.
extern "C" uint8_t *__afl_area_ptr;
extern "C" uint32_t __afl_map_size;
extern "C" void __afl_manual_init();
extern "C" int __afl_persistent_loop(unsigned);
// NOLINTEND(readability-identifier-naming)

// afl-fuzz looks for these in the file.
[[gnu::used, gnu::retain]] static const char Modes[] =
    "##SIG_AFL_PERSISTENT##\0##SIG_AFL_DEFER_FORKSRV##";

// The files under test count for libFuzzer. Copying their counters after each
// run saves compiling them a second time.
static char *FirstCounter, *EndOfCounters;

extern "C" void __sanitizer_cov_8bit_counters_init(char *First, char *End) {
  FirstCounter = First;
  EndOfCounters = End;
}

static void mark(uint64_t Place, uint8_t Count) {
  // The runtime keeps the first byte for itself.
  __afl_area_ptr[1 + Place % (__afl_map_size - 1)] |= Count;
}

int main(int, char **Arguments) {
  Target Kind = targetOfProgram(Arguments[0]);
  // Between two inputs these processes are stopped, and would stay for ever.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  __afl_manual_init();
  prctl(PR_SET_PDEATHSIG, SIGKILL);

  Worker Runner(Kind);
  // A new process has to build its target machines again.
  constexpr unsigned InputsPerProcess = 20000;
  while (__afl_persistent_loop(InputsPerProcess)) {
    auto Input = llvm::MemoryBuffer::getSTDIN();
    std::vector<uint64_t> Features;
    std::fill(FirstCounter, EndOfCounters, 0);
    if (!Input || !Runner.run((*Input)->getBuffer(), [&](uint64_t Feature) {
          Features.push_back(Feature);
        }))
      continue;
    for (char *Counter = FirstCounter; Counter != EndOfCounters; ++Counter)
      if (*Counter)
        mark(Counter - FirstCounter, *Counter);
    for (uint64_t Feature : Features)
      mark(Feature, 1);
  }
  return 0;
}
