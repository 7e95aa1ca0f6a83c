// Work on all cores. LLVM's state is global, so that takes processes.
#pragma once

#include "support/ChildProcess.h"
#include "support/Files.h"
#include <deque>
#include <functional>

namespace miscount {

/// Children that each compute a string. Answers come in the order of starting,
/// so a result does not depend on the number of cores.
class Forks {
public:
  /// Zero \p Jobs stands for one on each core.
  Forks(unsigned Jobs, std::function<bool()> ShouldStop);
  ~Forks() { abandon(); }

  bool empty() const { return Running.empty(); }
  bool full() const { return Running.size() >= Jobs; }

  void start(llvm::function_ref<std::string()> Work);
  /// Absent if the child died, or if it is time to stop.
  std::optional<std::string> takeOldest();
  /// Ends the children whose answers are no longer wanted.
  void abandon();

private:
  struct Child {
    std::unique_ptr<ChildProcess> Process;
    int Pipe;
  };

  unsigned Jobs;
  std::function<bool()> ShouldStop;
  std::deque<Child> Running;
  /// Children that need no folder work without one, and the others say so.
  std::string WhyNoScratch;
  /// Takes what abandoned children leave behind.
  ScratchFolder Scratch{WhyNoScratch};
};

} // namespace miscount
