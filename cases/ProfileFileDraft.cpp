#include "cases/Lower.h"

namespace miscount {

ModelType profileFileModel() { return programModel(); }

} // namespace miscount
