#include "cases/Lower.h"

namespace miscount {

ModelType kernelModel() { return programModel(); }

} // namespace miscount
