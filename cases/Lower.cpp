#include "cases/Lower.h"

namespace miscount {

static ModelType typeOf(Target T) {
  switch (T) {
  case Target::IRLoader:
  case Target::MIRLoader:
  case Target::Probes:
    return programModel();
  case Target::ThinLTO:
    return linkedProgramModel();
  case Target::ProfileIO:
    return profileFileModel();
  case Target::AMDGPUSched:
    return kernelModel();
  }
  llvm_unreachable("every target is handled");
}

Draft lower(const Model &M, const Dialect &D) {
  return typeOf(M.Kind).Lower(M.Root, M.Kind, D);
}

Model normalized(const Model &M) {
  return {M.Kind, typeOf(M.Kind).Normalize(M.Root)};
}

} // namespace miscount
