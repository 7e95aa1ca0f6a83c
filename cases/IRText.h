// Extensions may include this path, so it stays.
#pragma once

#include "formats/ir/IRText.h"
