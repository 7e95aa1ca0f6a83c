// Shares the jobs among the targets, and restarts workers that end.
#include "cli/WorkerProcess.h"
#include <thread>

namespace miscount {

/// Equal turns that fill the campaign. A new turn replays its target's corpus,
/// so turns are long, but short enough for every target to have one soon.
static double turnSeconds(const Campaign &Run) {
  size_t Targets = Run.Targets.size();
  if (Run.O.Jobs % Targets == 0)
    return Run.O.Seconds;
  size_t TurnsPerJob = (Targets + Run.O.Jobs - 1) / Run.O.Jobs;
  return std::min(Run.O.Seconds / TurnsPerJob, 600.0);
}

Error fuzzWithWorkers(Campaign &Run) {
  std::vector<std::unique_ptr<WorkerProcess>> Workers(Run.O.Jobs);
  std::map<Target, Campaign::Progress> Retired;
  auto Add = [](Campaign::Progress &Sum, const Campaign::Progress &Part) {
    Sum.Done.add(Part.Done);
    Sum.Coverage = std::max(Sum.Coverage, Part.Coverage);
  };

  unsigned Started = 0, Turns = 0;
  for (bool Stopping = false; !Stopping;) {
    Stopping = Run.shouldStop();
    for (std::unique_ptr<WorkerProcess> &Slot : Workers)
      if (Slot && (Stopping || Run.seconds() >= Slot->Deadline))
        Slot->stop();

    for (std::unique_ptr<WorkerProcess> &Slot : Workers) {
      bool HasEnded = !Slot || Slot->poll();
      if (Error Problem = Slot ? Slot->collect() : Error::success())
        return Problem;
      if (!HasEnded)
        continue;
      // A worker that ended early gets the rest of its turn.
      double Left = Slot ? Slot->Deadline - Run.seconds() : 0;
      Target Next =
          Left > 0 ? Slot->Kind : Run.Targets[Turns++ % Run.Targets.size()];
      if (Slot)
        Add(Retired[Slot->Kind], Slot->progress());
      Slot.reset();
      if (!Run.shouldStop())
        if (Error Problem =
                WorkerProcess::start(Run, Next, Started++,
                                     Left > 0 ? Left : turnSeconds(Run))
                    .moveInto(Slot))
          return Problem;
    }

    Run.ByTarget = Retired;
    for (std::unique_ptr<WorkerProcess> &Slot : Workers)
      if (Slot)
        Add(Run.ByTarget[Slot->Kind], Slot->progress());
    if (!Stopping) {
      Run.showProgress();
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
  }
  return Error::success();
}

} // namespace miscount
