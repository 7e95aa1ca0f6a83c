#include "fuzzers/worker/Features.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/xxhash.h"

namespace miscount {

void collectFeatures(const Session &S, const Evaluation &Eval,
                     FeatureSink Sink) {
  for (const auto &[Judge, Said] : Eval.Verdicts)
    Sink(llvm::xxh3_64bits(Judge->Name) + llvm::bit_width(Said.Checked));
  for (const Run &Made : S.history())
    collectScheduleFeatures(Made.Seen.Schedule, Sink);
}

} // namespace miscount
