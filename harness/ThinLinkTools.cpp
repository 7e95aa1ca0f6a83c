#include "harness/External.h"
#include "harness/Script.h"

namespace miscount {

void addThinLinkCommands(const Job &, unsigned, StringRef, StringRef,
                         Script &) {}

void readThinLinkFiles(const Job &, StringRef, Observation &) {}

} // namespace miscount
