#pragma once

#include "harness/Observation.h"
#include "harness/runner/Protocol.h"
#include "support/ChildProcess.h"
#include <memory>

namespace miscount::runner {

/// One running runner.
class RunnerProcess {
public:
  /// Fails unless \p Program greets as a runner of our version does.
  static Expected<std::unique_ptr<RunnerProcess>> start(StringRef Program);
  ~RunnerProcess();

  /// False in a fork of the process that started it, which needs its own.
  bool isOurs() const;
  /// Absent if the runner died or is stuck.
  std::optional<Observation> ask(const Request &How, const Job &J);

  Greeting Hello;
  unsigned JobsDone = 0;

private:
  RunnerProcess() = default;

  void limitWait(unsigned Seconds);

  std::unique_ptr<ChildProcess> Process;
  Channel Runner;
  int Owner = 0;
  unsigned WaitSeconds = 0;
};

} // namespace miscount::runner
