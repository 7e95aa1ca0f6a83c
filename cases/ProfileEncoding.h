// Extensions may include this path, so it stays.
#pragma once

#include "formats/profile/ProfileEncoding.h"
