// Shares the jobs among the targets by what they yield, and restarts workers
// that end.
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
  bool givesWay(WorkerProcess &Worker) const;
  Error retire(Slot &Worker);
  Error refill(Slot &Worker);
  void sumProgress();

  Campaign &Fuzzing;
  std::vector<Slot> Slots;
  ProgressByTarget Retired;
  /// The seconds that each target has had or been promised, in all runs.
  std::map<Target, double> Granted;
  std::set<Target> HadTurn;
  unsigned Started = 0;
};

} // namespace

/// The targets that still wait for a turn share the time that is left. A new
/// turn replays its target's corpus, so turns are long, but short enough for
/// every target to have one soon.
double WorkerPool::turnSeconds() const {
  size_t Waiting = std::max<size_t>(Fuzzing.Targets.size() - HadTurn.size(), 1);
  size_t Running =
      llvm::count_if(Slots, [](const Slot &Worker) { return bool(Worker); });
  double Whole =
      std::max(Fuzzing.O.Seconds - Fuzzing.seconds(), 0.2) /
      std::max<size_t>(1, llvm::divideCeil(Waiting + Running, Fuzzing.O.Jobs));
  constexpr double LongestTurn = 1200;
  return Whole / std::ceil(Whole / LongestTurn);
}

/// Whether \p Worker has stopped yielding, while another target has had less
/// time.
bool WorkerPool::givesWay(WorkerProcess &Worker) const {
  return Worker.hasRunDry() && Fuzzing.hasTried(Worker.Kind) &&
         llvm::any_of(Fuzzing.Targets, [&](Target Other) {
           return Granted.at(Other) < Granted.at(Worker.Kind);
         });
}

Error WorkerPool::retire(Slot &Worker) {
  Slot Ended = std::move(Worker);
  Ended->stop();
  Retired[nameOf(Ended->Kind).str()].add(Ended->progress());
  return Ended->finish();
}

Error WorkerPool::refill(Slot &Worker) {
  if (Worker && Fuzzing.seconds() < Worker->Deadline && givesWay(*Worker)) {
    // It is charged for three more turns, which the others then get first.
    Granted[Worker->Kind] += 3 * (Worker->Deadline - Worker->Started);
    Worker->Deadline = Fuzzing.seconds();
  }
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
    double Turn = turnSeconds();
    HadTurn.insert(Kind);
    Granted[Kind] += Turn;
    Deadline = Fuzzing.seconds() + Turn;
    // A short turn would end before the merge does.
    if (Turn >= 300)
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
