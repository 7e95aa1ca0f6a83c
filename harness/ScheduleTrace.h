#pragma once

namespace miscount {

struct ScheduleTrace {
  template <typename Archive> void fields(Archive &) {}
};

} // namespace miscount
