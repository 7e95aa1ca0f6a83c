// Shares the jobs among the targets, and restarts workers that end.
#include "cli/campaign/WorkerProcess.h"
#include <thread>

namespace miscount {

namespace {

class WorkerPool {
public:
  explicit WorkerPool(Campaign &Fuzzing)
      : Fuzzing(Fuzzing), Slots(Fuzzing.O.Jobs) {
    for (Target T : Fuzzing.Targets)
      Granted[T] = Fuzzing.Record.ByTarget[nameOf(T).str()].Seconds;
  }

  Error fuzz();
  /// Ends every worker, and confirms all that is pending.
  Error windDown();

private:
  using Slot = std::unique_ptr<WorkerProcess>;

  double turnSeconds() const;
  Error retire(Slot &Worker);
  Error refill(Slot &Worker);
  void sumProgress();

  Campaign &Fuzzing;
  std::vector<Slot> Slots;
  ProgressByTarget Retired;
  /// The seconds that each target has had or been promised, in all runs.
  std::map<Target, double> Granted;
  unsigned Started = 0;
};

} // namespace

/// Equal turns that fill the campaign. A new turn replays its target's corpus,
/// so turns are long, but short enough for every target to have one soon.
double WorkerPool::turnSeconds() const {
  size_t TurnsPerJob =
      (Fuzzing.Targets.size() + Fuzzing.O.Jobs - 1) / Fuzzing.O.Jobs;
  double Whole = Fuzzing.O.Seconds / TurnsPerJob;
  constexpr double LongestTurn = 1200;
  return Whole / std::ceil(Whole / LongestTurn);
}

Error WorkerPool::retire(Slot &Worker) {
  Slot Ended = std::move(Worker);
  Ended->stop();
  Retired[nameOf(Ended->Kind).str()].add(Ended->progress());
  return Ended->finish();
}

Error WorkerPool::refill(Slot &Worker) {
  if (Worker && !Worker->poll() &&
      Fuzzing.seconds() <
          Worker->Deadline +
              (Fuzzing.hasTried(Worker->Kind) ? 0 : FirstCaseSeconds))
    return Error::success();
  // A worker that ended early leaves the rest of its turn to another.
  Target Kind = Worker ? Worker->Kind : Fuzzing.Targets[0];
  double Deadline = Worker ? Worker->Deadline : 0;
  if (Error Problem = Worker ? retire(Worker) : Error::success())
    return Problem;
  if (Fuzzing.seconds() >= Deadline) {
    Kind = *llvm::min_element(Fuzzing.Targets, [&](Target A, Target B) {
      // Once the time is up, only the targets that have had no case matter.
      bool IsLate = Fuzzing.seconds() >= Fuzzing.O.Seconds;
      return std::pair(IsLate && Fuzzing.hasTried(A), Granted[A]) <
             std::pair(IsLate && Fuzzing.hasTried(B), Granted[B]);
    });
    Granted[Kind] += turnSeconds();
    Deadline = Fuzzing.seconds() + turnSeconds();
    // A short turn would end before the merge does.
    if (turnSeconds() >= 300)
      Worker = makeMergeWorkerIfDue(Fuzzing, Kind, Started++);
  }
  if (!Worker)
    Worker = (Fuzzing.O.Engine == "afl" ? makeAFLWorker : makeLibFuzzerWorker)(
        Fuzzing, Kind, Started++);
  Worker->Deadline = Deadline;
  return Worker->start();
}

void WorkerPool::sumProgress() {
  Fuzzing.ByTarget = Retired;
  if (llvm::any_of(Slots, [](const Slot &Worker) { return bool(Worker); }))
    Fuzzing.MemoryMB = 0;
  for (Slot &Worker : Slots) {
    if (!Worker)
      continue;
    const TargetProgress &Progress = Worker->progress();
    Fuzzing.ByTarget[nameOf(Worker->Kind).str()].add(Progress);
    Fuzzing.MemoryMB = std::max(Fuzzing.MemoryMB, Progress.Done.PeakMB);
  }
}

Error WorkerPool::fuzz() {
  while (!Fuzzing.shouldStop()) {
    for (Slot &Worker : Slots)
      if (Error Problem = refill(Worker))
        return Problem;
    // One at a time, so that workers are looked after between reductions.
    std::vector<std::string> Pending = Fuzzing.pendingInputs();
    if (Pending.empty())
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
    else if (Error Problem = Fuzzing.confirm(Pending[0]))
      return Problem;
    sumProgress();
    if (Error Problem = Fuzzing.tick())
      return Problem;
  }
  return Error::success();
}

Error WorkerPool::windDown() {
  Error Problems = Error::success();
  for (Slot &Worker : Slots)
    if (Worker)
      Problems = llvm::joinErrors(std::move(Problems), retire(Worker));
  sumProgress();
  for (const std::string &Path : Fuzzing.pendingInputs())
    if (Error Problem = Fuzzing.confirm(Path))
      return llvm::joinErrors(std::move(Problems), std::move(Problem));
  return Problems;
}

Error fuzzWithWorkers(Campaign &Fuzzing) {
  WorkerPool Pool(Fuzzing);
  Error Problem = Pool.fuzz();
  if (!Problem)
    return Pool.windDown();
  // What fails from here on has the same cause, and its input stays pending.
  Fuzzing.Lock->freeReserve();
  llvm::consumeError(Pool.windDown());
  return Problem;
}

} // namespace miscount
