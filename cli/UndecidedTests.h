#pragma once

#include "cli/Commands.h"

namespace miscount {

/// Counts the tests that came to no verdict, so that a command can own up.
class UndecidedTests {
public:
  /// An empty \p Reason stands for a crash of miscount itself.
  void add(StringRef Reason) {
    ++Count;
    HasCrashed |= Reason.empty();
    if (FirstReason.empty())
      FirstReason = Reason;
  }

  /// Success if there were none. \p Work is such as "reducing".
  Error error(StringRef Work) const {
    std::string Start =
        cat("while ", Work, ", ", Count, Count == 1 ? " test" : " tests",
            " could not tell: ");
    return !Count       ? Error::success()
           : HasCrashed ? internalFailure(Start + "miscount itself crashed")
                        : failure(Start + FirstReason);
  }

private:
  unsigned Count = 0;
  bool HasCrashed = false;
  std::string FirstReason;
};

} // namespace miscount
