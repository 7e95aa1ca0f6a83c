#include "harness/linked/Linked.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace miscount::linked {

void mergeProbeLocations(Module &M) {
  for (Function &F : M) {
    DenseMap<std::pair<Value *, Value *>, DILocation *> FirstCopies;
    unsigned Turn = 0;
    for (Instruction &I : instructions(F)) {
      auto *Probe = dyn_cast<PseudoProbeInst>(&I);
      DILocation *Own = I.getDebugLoc();
      if (!Probe || !Own)
        continue;
      // GVN sinking leaves a GUID or an index that is no constant.
      auto [First, IsFirst] = FirstCopies.try_emplace(
          {Probe->getArgOperand(0), Probe->getArgOperand(1)}, Own);
      if (!IsFirst)
        I.applyMergedLocation(Own, First->second);
      // As if the other copy had come through the same call from elsewhere.
      else if (Own->getInlinedAt() && Turn++ % 2 == 0)
        I.applyMergedLocation(Own, Own->getInlinedAt());
    }
  }
}

} // namespace miscount::linked
