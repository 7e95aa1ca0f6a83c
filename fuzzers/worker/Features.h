// Feedback from what LLVM did, beside that from its coverage. It also guides
// fuzzing of an LLVM that is not instrumented.
#pragma once

#include "oracles/Oracle.h"

namespace miscount {

/// Takes any number that stands for a behaviour worth keeping a case for.
using FeatureSink = llvm::function_ref<void(uint64_t)>;

void collectFeatures(const Session &S, const Evaluation &Eval,
                     FeatureSink Sink);

void collectScheduleFeatures(const ScheduleTrace &Trace, FeatureSink Sink);

} // namespace miscount
