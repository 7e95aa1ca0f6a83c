#pragma once

#include "cli/Campaign.h"

namespace miscount {

/// One libFuzzer process on one target, with a folder of its own.
class WorkerProcess {
public:
  static Expected<std::unique_ptr<WorkerProcess>>
  start(Campaign &Run, Target Kind, unsigned Number, double Seconds);
  /// Ends the process and removes its folder.
  ~WorkerProcess();

  /// Whether the process has ended.
  bool poll();
  void stop();

  /// Hands the inputs that it has set aside to the campaign, and after a
  /// failure the input that it was running.
  Error collect();

  /// Its tally and coverage so far.
  Campaign::Progress progress();

  const Target Kind;
  /// When its turn is over, in the campaign's seconds.
  const double Deadline;

private:
  WorkerProcess(Campaign &Run, Target Kind, double Deadline)
      : Kind(Kind), Deadline(Deadline), Run(Run) {}
  std::string endOfLog() const;

  Campaign &Run;
  std::string Folder;
  int Pid = 0;
  /// Whether it ended by itself, and badly.
  bool Failed = false;
  Campaign::Progress Last;
};

} // namespace miscount
