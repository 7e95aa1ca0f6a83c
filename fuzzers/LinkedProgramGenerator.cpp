#include "fuzzers/Generator.h"

namespace miscount {

Node generateLinkedProgram(Random &Dice) {
  return Fields::write(generateProgram(Target::IRLoader, Dice));
}

} // namespace miscount
