#pragma once

namespace miscount {

struct LinkTrace {
  template <typename Archive> void fields(Archive &) {}
};

} // namespace miscount
