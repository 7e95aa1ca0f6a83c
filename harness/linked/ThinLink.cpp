#include "harness/linked/Linked.h"

namespace miscount::linked {

Error thinLink(const Job &, Observation &) {
  return failure("thinlto is not implemented");
}

} // namespace miscount::linked
