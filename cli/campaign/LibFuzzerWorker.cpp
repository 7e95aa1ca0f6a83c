// Workers of one target share its corpus folder, which libFuzzer reloads.
#include "cases/TargetDefinition.h"
#include "cli/campaign/WorkerProcess.h"
#include "fuzzers/worker/Pending.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace miscount {

namespace {

class LibFuzzerWorker : public WorkerProcess {
public:
  using WorkerProcess::WorkerProcess;

protected:
  static constexpr size_t MaxInputBytes = 4096;

  /// \p OwnFolder is a path to this worker's folder.
  Expected<Launch> launchWith(std::vector<std::string> Arguments,
                              StringRef OwnFolder) const {
    std::string Program = besideProgram(cat("fuzz-", nameOf(Kind)));
    if (!fs::can_execute(Program))
      return failure("'" + Program +
                     "' is missing; build the target 'fuzzers'");
    // Kernels that reach new code tend to be slow ones, so each is chosen by
    // what its mutants have found and by its time. For the other targets the
    // bookkeeping only costs a tenth of the speed.
    bool WeighsInputs = definitionOf(Kind).HasSlowCases;
    Arguments.insert(Arguments.begin(),
                     {cat("-seed=", Fuzzing.Seed + Number),
                      cat("-max_len=", MaxInputBytes), "-len_control=0",
                      // The model's mutators already stack their changes.
                      "-mutate_depth=2", cat("-entropic=", int(WeighsInputs)),
                      cat("-entropic_scale_per_exec_time=", int(WeighsInputs)),
                      "-rss_limit_mb=2500", "-detect_leaks=0", "-print_funcs=0",
                      cat("-timeout=", WaitSeconds),
                      cat("-artifact_prefix=", OwnFolder, "/")});
    return Launch{Program, std::move(Arguments)};
  }

private:
  Expected<Launch> prepare() override {
    YieldsVisibly = true;
    return launchWith(corpora(), Folder);
  }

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

  ~MergeWorker() override {
    if (FolderDescriptor >= 0)
      close(FolderDescriptor);
  }

  Error finish() override {
    // libFuzzer exits with 0 even if it could not run a single input.
    if (Status == 0 && !listFolder(Folder + "/kept").empty()) {
      size_t Kept = 0;
      for (const std::string &Path : Inputs)
        // A file that is not named by its hash is the user's, and stays.
        if (auto Bytes = llvm::expectedToOptional(readFile(Path));
            Bytes && llvm::sys::path::filename(Path) == inputName(*Bytes) &&
            Bytes->size() <= MaxInputBytes &&
            !fs::exists(cat(Folder, "/kept/", inputName(*Bytes))))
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
    // To merge, libFuzzer starts itself again through a shell and quotes
    // nothing. So every path that it gets goes through a descriptor of ours.
    FolderDescriptor = open(Folder.c_str(), O_DIRECTORY | O_CLOEXEC);
    std::string Alias = cat("/proc/", getpid(), "/fd/", FolderDescriptor);
    Expected<Launch> Merge =
        launchWith({"-merge=1", "-merge_control_file=" + Alias + "/control",
                    Alias + "/kept", Alias + "/corpus/"},
                   Alias);
    if (!Merge)
      return Merge;
    std::string Program = cat(Alias, "/fuzz-", nameOf(Kind));
    if (FolderDescriptor < 0 || fs::create_directory(Alias + "/kept") ||
        fs::create_link(cat("../../../corpus/", nameOf(Kind)),
                        Alias + "/corpus") ||
        fs::create_link(Merge->Program, Program))
      return failure("cannot prepare a merge in '" + Folder + "'");
    Merge->Program = Program;
    return Merge;
  }

  int FolderDescriptor = -1;
};

} // namespace

std::unique_ptr<WorkerProcess>
makeLibFuzzerWorker(Campaign &Fuzzing, Target Kind, unsigned Number) {
  return std::make_unique<LibFuzzerWorker>(Fuzzing, Kind, Number);
}

std::unique_ptr<WorkerProcess>
makeMergeWorkerIfDue(Campaign &Fuzzing, Target Kind, unsigned Number) {
  // Coverage that this run cannot see would be thrown away.
  if (!Fuzzing.LLVM->IsLinked || !Fuzzing.O.Oracles.empty() ||
      !Fuzzing.Setup.empty())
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
