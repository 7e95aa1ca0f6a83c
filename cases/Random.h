// Extensions may include this path, so it stays.
#pragma once

#include "support/Random.h"
