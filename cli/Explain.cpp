#include "cli/Explain.h"

namespace miscount {

Explanation explainSchedule(const Case &, Session &, unsigned) { return {}; }

} // namespace miscount
