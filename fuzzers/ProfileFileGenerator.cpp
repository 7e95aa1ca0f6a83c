#include "fuzzers/Generator.h"

namespace miscount {

Node generateProfileFile(Random &Dice) {
  return Fields::write(generateProgram(Target::IRLoader, Dice));
}

} // namespace miscount
