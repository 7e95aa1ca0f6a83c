#pragma once

#include "cli/campaign/Campaign.h"
#include "support/ChildProcess.h"
#include "support/Process.h"
#include "llvm/Support/Chrono.h"

namespace miscount {

/// One process of an engine on one target, with a folder of its own.
class WorkerProcess {
public:
  /// \p Number is new for each worker of the campaign.
  WorkerProcess(Campaign &Fuzzing, Target Kind, unsigned Number);
  /// Ends the process and removes its folder.
  virtual ~WorkerProcess();

  Error start();
  /// Whether the process has ended. Ends one that is stuck in a case.
  bool poll();
  void stop();

  /// Call once it has ended. After a failure, makes the input that it was
  /// running pending.
  virtual Error finish();

  /// Its tally and coverage so far.
  const TargetProgress &progress();

  /// Whether it has gone long without new coverage or another known bug.
  bool hasRunDry() const;

  const Target Kind;
  const double Started;
  /// When its turn is over, in the campaign's seconds.
  double Deadline = 0;

protected:
  struct Launch {
    std::string Program;
    std::vector<std::string> Arguments;
    std::vector<std::pair<std::string, std::string>> Environment;
  };
  virtual Expected<Launch> prepare() = 0;
  /// Fills in what only the engine knows.
  virtual void measure(TargetProgress &Progress) = 0;

  /// The campaign's corpus of this target, then any seeds.
  std::vector<std::string> corpora() const;
  std::string endOfLog() const;

  Campaign &Fuzzing;
  const unsigned Number;
  const std::string Folder;
  /// The processor time that one case may take, and the time on the clock after
  /// which its process counts as blocked. The engines get only the latter, as
  /// their limits go by the clock.
  unsigned CaseSeconds, WaitSeconds;
  /// It searches, and measure() keeps up with it.
  bool YieldsVisibly = false;
  /// What asks the engine to end.
  int StopSignal;
  /// As ChildProcess gives it, if the process ended by itself.
  std::optional<int> Status;

private:
  /// Empty unless the present case has overrun one of its limits.
  StringRef whyStuck();

  std::optional<ChildProcess> Process;
  /// The inputs that it replays first, which yield nothing on a later turn.
  size_t Replayed = 0;
  /// When it last yielded, and what it had by then.
  double LastYield = 0;
  uint64_t CoverageThen = 0, KindsThen = 0;
  /// The time stamp of the present case's file, and when it was first seen.
  llvm::sys::TimePoint<> CaseStamp;
  double CaseSeen = 0;
  /// The processor time that had been used when that case began to look slow.
  std::optional<double> UsedBefore;
  StringRef WhyStuck;
  /// Not on the disk, so that it can say when that is full.
  MemoryFile Log;
  TargetProgress Last;
};

// Each engine makes its workers.
using WorkerFactory = std::unique_ptr<WorkerProcess>(Campaign &Fuzzing,
                                                     Target Kind,
                                                     unsigned Number);
WorkerFactory makeLibFuzzerWorker, makeAFLWorker;

/// Drops from the corpus what adds no coverage. Null unless that has doubled.
WorkerFactory makeMergeWorkerIfDue;

} // namespace miscount
