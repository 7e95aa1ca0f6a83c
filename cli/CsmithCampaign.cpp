#include "cli/Campaign.h"

namespace miscount {

Error fuzzWithCsmith(Campaign &) { return failure("not implemented"); }

} // namespace miscount
