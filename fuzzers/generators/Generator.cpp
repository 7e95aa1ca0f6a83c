#include "fuzzers/generators/Generator.h"

namespace miscount {

Model generate(Target T, Random &Dice) {
  switch (T) {
  case Target::IRLoader:
  case Target::MIRLoader:
  case Target::Probes:
    return {T, Fields::write(generateProgram(T, Dice))};
  case Target::ThinLTO:
    return {T, generateLinkedProgram(Dice)};
  case Target::ProfileIO:
    return {T, generateProfileFile(Dice)};
  case Target::AMDGPUSched:
    return {T, generateKernel(Dice)};
  }
  llvm_unreachable("every target is handled");
}

} // namespace miscount
