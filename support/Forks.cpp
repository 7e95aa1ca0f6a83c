#include "support/Forks.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace miscount {

Forks::Forks(unsigned Jobs, std::function<bool()> ShouldStop)
    : Jobs(Jobs ? Jobs : llvm::hardware_concurrency().compute_thread_count()),
      ShouldStop(std::move(ShouldStop)) {}

void Forks::start(llvm::function_ref<std::string()> Work) {
  int Ends[2];
  if (pipe2(Ends, O_CLOEXEC))
    llvm::report_fatal_error(
        Twine("cannot make a pipe: ") + llvm::sys::StrError(), false);
  auto Answer = [&] {
    llvm::raw_fd_ostream(Ends[1], /*shouldClose=*/true) << Work();
    return 0;
  };
  ChildSetup Setup;
  if (WhyNoScratch.empty())
    Setup.Environment = {{"TMPDIR", Scratch.path()}};
  Running.push_back(
      {std::make_unique<ChildProcess>(Answer, Setup), Ends[0], Started++});
  close(Ends[1]);
}

std::optional<std::string> Forks::takeOldest() {
  Child &Oldest = Running.front();
  std::string Answer;
  for (ssize_t Size = -1; Size != 0;) {
    if (ShouldStop()) {
      abandon();
      return std::nullopt;
    }
    char Buffer[1 << 14];
    if (pollfd Ready{Oldest.Pipe, POLLIN}; poll(&Ready, 1, 100) > 0)
      if (Size = read(Oldest.Pipe, Buffer, sizeof(Buffer)); Size > 0)
        Answer.append(Buffer, Size);
  }
  Oldest.Process->wait();
  int Status = Oldest.Process->status();
  close(Oldest.Pipe);
  Running.pop_front();
  return Status == 0 ? std::optional(std::move(Answer)) : std::nullopt;
}

std::pair<size_t, std::optional<std::string>> Forks::takeFirst() {
  std::vector<pollfd> Pipes;
  for (const Child &Each : Running)
    Pipes.push_back({Each.Pipe, POLLIN});
  while (poll(Pipes.data(), Pipes.size(), 100) <= 0 && !ShouldStop())
    continue;
  for (auto [Each, Pipe] : llvm::zip(Running, Pipes))
    if (Pipe.revents) {
      std::swap(Each, Running.front());
      break;
    }
  size_t Number = Running.front().Number;
  return {Number, takeOldest()};
}

void Forks::abandon() {
  for (Child &Unwanted : std::exchange(Running, {})) {
    Unwanted.Process->stop();
    close(Unwanted.Pipe);
  }
}

void inParallel(
    size_t Count, unsigned Jobs, llvm::function_ref<std::string(size_t)> Work,
    llvm::function_ref<void(size_t, std::optional<std::string>)> Done) {
  Forks Children(Jobs, [] { return false; });
  for (size_t Next = 0; Next < Count || !Children.empty();)
    if (Next < Count && !Children.full())
      Children.start([&, Number = Next++] { return Work(Number); });
    else
      std::apply(Done, Children.takeFirst());
}

} // namespace miscount
