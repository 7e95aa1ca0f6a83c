#include "harness/linked/Linked.h"

namespace miscount::linked {

std::unique_ptr<MachineWatcher> watchSchedulers(Observation &) {
  return nullptr;
}

} // namespace miscount::linked
