#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include <csignal>
#include <optional>
#include <string>
#include <vector>

namespace miscount {

struct ChildSetup {
  /// Takes the child's standard output and error, unless negative.
  int Output = -1;
  std::vector<std::pair<std::string, std::string>> Environment;
  /// What asks the child to end.
  int StopSignal = SIGKILL;
};

/// A forked copy of this process. It has its own process group, so that Ctrl-C
/// does not look like a crash of it. Neither the child nor its group outlives
/// this object, and the child ends if this process is killed.
class ChildProcess {
public:
  /// The child exits with what \p Body returns, and runs no destructor.
  explicit ChildProcess(llvm::function_ref<int()> Body,
                        const ChildSetup &Setup = {});
  ChildProcess(const ChildProcess &) = delete;
  ChildProcess &operator=(const ChildProcess &) = delete;
  ~ChildProcess() { stop(); }

  bool hasEnded() { return reap(/*Blocks=*/false); }
  void wait() { reap(/*Blocks=*/true); }
  /// Sends the stop signal, and kills a child that ignores it for 3 seconds.
  void stop();
  /// Sends \p Signal to all that it has started too, as a terminal would.
  void signalGroup(int Signal) const { kill(-Pid, Signal); }

  /// Stops every child of this process, for when it cannot unwind.
  static void killAll();

  /// Once it has ended: its exit status, or minus the signal that ended it.
  int status() const;
  /// The processor time that it and its descendants have used so far.
  double processorSeconds() const;

private:
  bool reap(bool Blocks);

  int Pid;
  int StopSignal;
  std::optional<int> Status;
  double ProcessorSeconds = 0;
};

} // namespace miscount
