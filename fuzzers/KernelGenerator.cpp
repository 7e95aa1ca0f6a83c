#include "fuzzers/Generator.h"

namespace miscount {

Node generateKernel(Random &Dice) {
  return Fields::write(generateProgram(Target::IRLoader, Dice));
}

} // namespace miscount
