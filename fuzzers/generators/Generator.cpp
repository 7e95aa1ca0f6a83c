#include "fuzzers/generators/Generator.h"

namespace miscount {

Model generate(Target T, Random &Rng) {
  switch (T) {
  case Target::IRLoader:
  case Target::MIRLoader:
  case Target::Probes:
    return {T, Fields::write(generateProgram(T, Rng))};
  case Target::ThinLTO:
    return {T, generateLinkedProgram(Rng)};
  case Target::ProfileIO:
    return {T, generateProfileFile(Rng)};
  case Target::AMDGPUSched:
    return {T, generateKernel(Rng)};
  }
  llvm_unreachable("every target is handled");
}

} // namespace miscount
