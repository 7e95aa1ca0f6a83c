#include "fuzzers/Features.h"

namespace miscount {

void collectScheduleFeatures(const ScheduleTrace &, FeatureSink) {}

} // namespace miscount
