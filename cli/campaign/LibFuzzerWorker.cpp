// Workers of one target share its corpus folder, which libFuzzer reloads.
#include "cli/campaign/WorkerProcess.h"
#include "fuzzers/worker/Pending.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace miscount {

namespace {

class LibFuzzerWorker : public WorkerProcess {
public:
  using WorkerProcess::WorkerProcess;

protected:
  Expected<Launch> launchWith(std::vector<std::string> Arguments) const {
    std::string Program = besideProgram(cat("fuzz-", nameOf(Kind)));
    if (!fs::can_execute(Program))
      return failure("'" + Program +
                     "' is missing; build the target 'fuzzers'");
    Arguments.insert(Arguments.begin(),
                     {cat("-seed=", Fuzzing.Seed + Number), "-max_len=4096",
                      "-len_control=0",
                      // The model's mutators already stack their changes.
                      "-mutate_depth=2",
                      // Its bookkeeping costs a tenth of the time.
                      "-entropic=0", "-rss_limit_mb=2500", "-detect_leaks=0",
                      "-print_funcs=0",
                      // An external run has a time limit of its own.
                      cat("-timeout=", Fuzzing.LLVM->IsLinked ? 10 : 0),
                      cat("-artifact_prefix=", Folder, "/")});
    return Launch{Program, std::move(Arguments)};
  }

private:
  Expected<Launch> prepare() override { return launchWith(corpora()); }

  void measure(TargetProgress &Progress) override {
    Progress.Coverage =
        std::max(Progress.Coverage,
                 leadingNumber(StringRef(endOfLog()).rsplit(" cov: ").second));
  }
};

/// Deletes only inputs that it saw at its start, and only once the merge is
/// complete. So other workers may go on, and it may be killed at any time.
class MergeWorker final : public LibFuzzerWorker {
public:
  using LibFuzzerWorker::LibFuzzerWorker;

  Error finish() override {
    if (Status == 0) {
      size_t Kept = 0;
      for (const std::string &Path : Inputs)
        if (auto Bytes = llvm::expectedToOptional(readFile(Path));
            Bytes && !fs::exists(cat(Folder, "/kept/", inputName(*Bytes))))
          fs::remove(Path);
        else
          ++Kept;
      Fuzzing.Record.MergedSizes[nameOf(Kind).str()] = Kept;
    }
    return WorkerProcess::finish();
  }

  std::vector<std::string> Inputs = listFolder(corpora()[0]);

private:
  Expected<Launch> prepare() override {
    fs::create_directory(Folder + "/kept");
    return launchWith({"-merge=1", Folder + "/kept", corpora()[0]});
  }
};

} // namespace

std::unique_ptr<WorkerProcess>
makeLibFuzzerWorker(Campaign &Fuzzing, Target Kind, unsigned Number) {
  return std::make_unique<LibFuzzerWorker>(Fuzzing, Kind, Number);
}

std::unique_ptr<WorkerProcess>
makeMergeWorkerIfDue(Campaign &Fuzzing, Target Kind, unsigned Number) {
  // Coverage that this run cannot see would be thrown away.
  if (!Fuzzing.LLVM->IsLinked || !Fuzzing.O.Oracles.empty())
    return nullptr;
  auto Merge = std::make_unique<MergeWorker>(Fuzzing, Kind, Number);
  constexpr uint64_t SmallCorpus = 2000;
  uint64_t &Size = Fuzzing.Record.MergedSizes[nameOf(Kind).str()];
  if (Merge->Inputs.size() < 2 * std::max(SmallCorpus, Size))
    return nullptr;
  // One try is enough, and one at a time.
  Size = Merge->Inputs.size();
  return Merge;
}

} // namespace miscount
