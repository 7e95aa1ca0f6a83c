#include "fuzzers/worker/Features.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/xxhash.h"

namespace miscount {

void collectFeatures(const Session &S, const Evaluation &Eval,
                     FeatureSink Sink) {
  for (const auto &[TheOracle, TheVerdict] : Eval.Verdicts)
    Sink(llvm::xxh3_64bits(TheOracle->Name) +
         llvm::bit_width(TheVerdict.decided()));
  for (const Run &LLVMRun : S.history())
    collectScheduleFeatures(LLVMRun.Seen.Schedule, Sink);
}

} // namespace miscount
