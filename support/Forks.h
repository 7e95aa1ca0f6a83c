// Work on all cores. LLVM's state is global, so that takes processes.
#pragma once

#include "support/ChildProcess.h"
#include "support/Files.h"
#include <deque>
#include <functional>

namespace miscount {

/// Children that each compute a string. Answers that are taken in the order of
/// starting give a result that does not depend on the number of cores.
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
  /// The answer of whichever child ends first, and how many were started before
  /// that one.
  std::pair<size_t, std::optional<std::string>> takeFirst();
  /// Ends the children whose answers are no longer wanted.
  void abandon();

private:
  struct Child {
    std::unique_ptr<ChildProcess> Process;
    int Pipe;
    size_t Number;
  };

  unsigned Jobs;
  size_t Started = 0;
  std::function<bool()> ShouldStop;
  std::deque<Child> Running;
  /// Children that need no folder work without one, and the others say so.
  std::string WhyNoScratch;
  /// Takes what abandoned children leave behind.
  ScratchFolder Scratch{WhyNoScratch};
};

/// Runs \p Work for each number below \p Count, in \p Jobs processes at once.
/// \p Done gets each answer, or nothing if that process died.
void inParallel(
    size_t Count, unsigned Jobs, llvm::function_ref<std::string(size_t)> Work,
    llvm::function_ref<void(size_t, std::optional<std::string>)> Done);

} // namespace miscount
