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
  /// Absent if the runner died.
  std::optional<Observation> ask(const Request &How, const Job &J);

  Greeting Hello;
  unsigned JobsDone = 0;

private:
  RunnerProcess() = default;

  std::unique_ptr<ChildProcess> Process;
  int Socket = -1, Owner = 0;
};

} // namespace miscount::runner
