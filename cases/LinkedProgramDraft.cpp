#include "cases/Lower.h"

namespace miscount {

ModelType linkedProgramModel() { return programModel(); }

} // namespace miscount
