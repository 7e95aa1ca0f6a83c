// Workers of one target are secondaries in one AFL++ output folder. What they
// queue is copied to the campaign's corpus, which libFuzzer can go on from.
#include "cli/campaign/WorkerProcess.h"
#include "fuzzers/worker/Pending.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <csignal>
#include <set>

namespace fs = llvm::sys::fs;

namespace miscount {

namespace {

class AFLWorker final : public WorkerProcess {
public:
  AFLWorker(Campaign &Fuzzing, Target Kind, unsigned Number)
      : WorkerProcess(Fuzzing, Kind, Number),
        Shared(cat(Fuzzing.Lock->workersFolder(), "/afl-", nameOf(Kind))),
        Own(cat(Shared, "/", Number)) {
    // Killed outright, afl-fuzz would leave its shared memory behind.
    StopSignal = SIGTERM;
  }
  ~AFLWorker() override {
    stop();
    fs::remove_directories(Own);
  }

  Error finish() override {
    if (Error Problem = WorkerProcess::finish())
      return Problem;
    return exportQueue();
  }

private:
  Expected<Launch> prepare() override;
  void measure(TargetProgress &Progress) override;
  Error importCorpus();
  Error exportQueue();

  std::string Shared, Own;
  std::set<std::string> Exported;
  double LastExport = 0;
};

} // namespace

/// afl-fuzz takes one folder, with no empty or huge file and at least one.
Error AFLWorker::importCorpus() {
  std::vector<std::string> Inputs = {encode(Model{Kind})};
  for (const std::string &Corpus : corpora())
    for (const std::string &Path : listFolder(Corpus))
      if (uint64_t Size = 0; fs::is_regular_file(Path) &&
                             !fs::file_size(Path, Size) && Size &&
                             Size <= MaxModelBytes)
        // A merge in another worker may have dropped it meanwhile.
        if (auto Bytes = llvm::expectedToOptional(readFile(Path)))
          Inputs.push_back(*Bytes);
  for (const std::string &Bytes : Inputs)
    if (Error Problem = writeFile(cat(Folder, "/in/", inputName(Bytes)), Bytes))
      return Problem;
  return Error::success();
}

Error AFLWorker::exportQueue() {
  LastExport = Fuzzing.seconds();
  for (const std::string &Path : listFolder(Own + "/queue")) {
    StringRef Name = llvm::sys::path::filename(Path);
    if (!Name.contains(",src:") || !Exported.insert(Path).second)
      continue;
    // afl-fuzz may replace an entry while we look, and the corpus can spare it.
    std::string Bytes = llvm::expectedToOptional(readFile(Path)).value_or("");
    if (Error Problem =
            writeFile(cat(corpora()[0], "/", inputName(Bytes)), Bytes))
      return Problem;
  }
  return Error::success();
}

Expected<WorkerProcess::Launch> AFLWorker::prepare() {
  auto Engine = llvm::sys::findProgramByName("afl-fuzz");
  std::string Program = besideProgram(cat("afl-fuzz-", nameOf(Kind)));
  if (!Engine || !fs::can_execute(Program))
    return failure("--engine afl needs AFL++; install Debian's afl++, then "
                   "configure and build the target 'fuzzers' again");
  if (Error Problem = importCorpus())
    return Problem;
  Launch Command{*Engine,
                 {"-i", Folder + "/in", "-o", Shared, "-S", cat(Number), "-s",
                  cat(Fuzzing.Seed + Number), "-G", "4096", "-t",
                  cat(1000 * WaitSeconds), "--", Program},
                 {{"MISCOUNT_TARGET", nameOf(Kind).str()},
                  {"AFL_CUSTOM_MUTATOR_LIBRARY",
                   besideProgram("miscount-afl-mutator.so")}}};
  for (const char *Switch :
       {"AFL_CUSTOM_MUTATOR_ONLY", "AFL_DISABLE_TRIM", "AFL_FAST_CAL",
        "AFL_NO_STARTUP_CALIBRATION", "AFL_SYNC_TIME", "AFL_NO_UI",
        "AFL_NO_AFFINITY", "AFL_SKIP_CPUFREQ",
        // Workers report their own crashes.
        "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES"})
    Command.Environment.emplace_back(Switch, "1");
  return Command;
}

void AFLWorker::measure(TargetProgress &Progress) {
  // Neither file is there during the first seconds.
  auto Read = [&](StringRef Name) {
    return llvm::expectedToOptional(readFile(Own + Name)).value_or("");
  };
  // The plot gets a row every five seconds, and the statistics once a minute.
  std::string Plot = Read("/plot_data"), Stats = Read("/fuzzer_stats");
  llvm::SmallVector<StringRef> Row;
  StringRef(Plot).rtrim().rsplit('\n').second.split(Row, ", ");
  if (constexpr size_t EdgesFound = 12; Row.size() > EdgesFound)
    Progress.Coverage =
        std::max(Progress.Coverage, leadingNumber(Row[EdgesFound]));
  between(Stats, "stability", "%")
      .split(": ")
      .second.getAsDouble(Progress.Stability);
  // A write that fails here fails again in finish().
  if (Fuzzing.seconds() - LastExport > 10)
    llvm::consumeError(exportQueue());
}

std::unique_ptr<WorkerProcess> makeAFLWorker(Campaign &Fuzzing, Target Kind,
                                             unsigned Number) {
  return std::make_unique<AFLWorker>(Fuzzing, Kind, Number);
}

} // namespace miscount
