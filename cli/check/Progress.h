#pragma once

#include "harness/Harness.h"
#include <chrono>

namespace miscount {

/// Passes jobs on, and says every few seconds what they are for.
class ProgressHarness final : public Harness {
public:
  explicit ProgressHarness(Harness &Real) : Harness(Real), Real(Real) {}

  /// Such as "a.ll, ir-loader".
  std::string Task;

  Observation run(const Job &J) override {
    using std::chrono::seconds;
    auto Now = std::chrono::steady_clock::now();
    if (Now - LastShown >= seconds(3)) {
      LastShown = Now;
      llvm::errs() << cat("[", (Now - Start) / seconds(1), "s] ", Task, ": ",
                          Runs, " runs of LLVM so far\n");
    }
    ++Runs;
    return Real.run(J);
  }
  bool knowsOption(StringRef Name) override { return Real.knowsOption(Name); }

private:
  Harness &Real;
  std::chrono::steady_clock::time_point Start =
                                            std::chrono::steady_clock::now(),
                                        LastShown = Start;
  unsigned Runs = 0;
};

} // namespace miscount
