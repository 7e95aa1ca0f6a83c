#include "cli/campaign/WorkerProcess.h"
#include "cases/TargetDefinition.h"
#include "fuzzers/worker/Pending.h"
#include "fuzzers/worker/Worker.h"
#include "llvm/Support/FileSystem.h"
#include <csignal>
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace miscount {

/// Another LLVM's runs have time limits of their own, so there this is only for
/// the linked LLVM that guides. A user's seed may be a whole real module.
static unsigned caseSecondsIn(const Campaign &Fuzzing) {
  return Fuzzing.LLVM->IsLinked && Fuzzing.Setup.empty() ? 10 : 120;
}

WorkerProcess::WorkerProcess(Campaign &Fuzzing, Target Kind, unsigned Number)
    : Kind(Kind), Started(Fuzzing.seconds()), Fuzzing(Fuzzing), Number(Number),
      Folder(cat(Fuzzing.Lock->workersFolder(), "/", Number)),
      CaseSeconds(caseSecondsIn(Fuzzing)),
      WaitSeconds(usualWaitSeconds(CaseSeconds)), StopSignal(SIGKILL) {}

WorkerProcess::~WorkerProcess() {
  stop();
  fs::remove_directories(Folder);
}

std::vector<std::string> WorkerProcess::corpora() const {
  std::vector<std::string> Folders = {Fuzzing.corpusFolderOf(Kind)};
  if (std::string Seeds = cat(corpusFolder(), "/seeds/", nameOf(Kind));
      !Fuzzing.O.NoCorpus && Fuzzing.O.SeedFolders.empty() &&
      fs::is_directory(Seeds))
    Folders.push_back(Seeds);
  return Folders;
}

Error WorkerProcess::start() {
  for (const std::string &Needed : {Folder, corpora()[0]})
    if (auto Problem = fs::create_directories(Needed))
      return failure("cannot create '" + Needed + "': " + Problem.message());
  for (const std::string &Corpus : corpora())
    Replayed += listFolder(Corpus).size();
  Expected<Launch> Command = prepare();
  if (!Command)
    return Command.takeError();
  WorkerSettings Settings{Folder,
                          Fuzzing.pendingFolder(),
                          Fuzzing.knownInputsFolder(),
                          Fuzzing.O.llvm(),
                          Fuzzing.Settings,
                          labelSettings(Fuzzing.O),
                          Fuzzing.FatalInputs,
                          getpid(),
                          corpora(),
                          {Fuzzing.Setup.Flags, Fuzzing.Setup.Passes}};
  if (definitionOf(Kind).Judges == Topic::PassWeights)
    Settings.Setup.TestList = Fuzzing.Setup.TestList;
  for (const std::string &Seed : Fuzzing.Setup.SeedFolders)
    if (Fuzzing.Setup.Seeds
            .at(leadingNumber(StringRef(Seed).rsplit('/').second))
            .Kind == Kind)
      Settings.Setup.SeedFolders.push_back(Seed);
  // What the worker leaves behind then goes with its folder.
  llvm::SmallString<128> Scratch(Folder);
  fs::make_absolute(Scratch);
  Command->Environment.emplace_back("TMPDIR", Scratch);
  Command->Environment.emplace_back(WorkerVariable, prettyJson(Settings));

  Process.emplace(
      [&] { return execute(Command->Program, Command->Arguments); },
      ChildSetup{Log.descriptor(), Command->Environment, StopSignal});
  return Error::success();
}

StringRef WorkerProcess::whyStuck() {
  fs::file_status Current;
  if (fs::status(Folder + "/current", Current) || !Current.getSize())
    return "";
  if (Current.getLastModificationTime() != CaseStamp) {
    CaseStamp = Current.getLastModificationTime();
    CaseSeen = Fuzzing.seconds();
    UsedBefore.reset();
    return "";
  }
  // This reads all of /proc, so it is only for a case that is seen twice.
  double Used = Process->processorSeconds();
  if (!UsedBefore)
    UsedBefore = Used;
  return Used > *UsedBefore + CaseSeconds             ? "timeout"
         : Fuzzing.seconds() > CaseSeen + WaitSeconds ? "blocked"
                                                      : "";
}

bool WorkerProcess::poll() {
  if (Process && !Process->hasEnded()) {
    WhyStuck = whyStuck();
    if (!WhyStuck.empty())
      Process->stop();
  }
  if (Process && Process->hasEnded()) {
    Status = Process->status();
    Process.reset();
  }
  return !Process;
}

void WorkerProcess::stop() {
  if (!poll())
    Process.reset();
}

std::string WorkerProcess::endOfLog() const {
  std::string End(16384, '\0');
  fs::file_status File;
  fs::status(Log.descriptor(), File);
  End.resize(std::min<uint64_t>(End.size(), File.getSize()));
  return pread(Log.descriptor(), End.data(), End.size(),
               File.getSize() - End.size()) < 0
             ? ""
             : End;
}

const TargetProgress &WorkerProcess::progress() {
  Last.Done = loadTally(Folder).value_or(Last.Done);
  Last.Seconds = Fuzzing.seconds() - Started;
  measure(Last);
  uint64_t Kinds = Last.Done.Known.size();
  // A few more edges come for hours, and say little of bugs to come.
  if (Last.Coverage > CoverageThen + CoverageThen / 100 || Kinds > KindsThen ||
      Last.Done.Cases < Replayed || !Last.Coverage)
    std::tie(LastYield, CoverageThen, KindsThen) =
        std::tie(Last.Seconds, Last.Coverage, Kinds);
  return Last;
}

bool WorkerProcess::hasRunDry() const {
  // Findings thin out with time, so the patience grows with it.
  constexpr double LeastPatience = 1;
  return YieldsVisibly &&
         Last.Seconds - LastYield > std::max(LeastPatience, LastYield / 2);
}

Error WorkerProcess::finish() {
  if (!Status)
    return Error::success();
  std::string LastWords = endOfLog();
  StringRef Complaint = between(LastWords, "miscount: error: ", "\n");
  if (!Complaint.empty())
    Fuzzing.Lock->freeReserve();
  else if (*Status >= 0 && !fs::exists(Folder + "/current"))
    return internalFailure("the fuzzer did not start:\n" + LastWords);

  StringRef Summary = !WhyStuck.empty()
                          ? WhyStuck
                          : between(LastWords, "SUMMARY: libFuzzer: ", "\n");
  Expected<std::string> Fatal = addLastInput(
      Fuzzing.pendingFolder(), Folder,
      cat(WorkerEnded, ": ", Summary.empty() ? "killed" : Summary));
  if (!Fatal)
    return Fatal.takeError();
  // All of them go into one environment variable.
  if (constexpr size_t MaxFatalInputs = 1000;
      !Fatal->empty() && Fuzzing.FatalInputs.size() < MaxFatalInputs)
    Fuzzing.FatalInputs.push_back(*Fatal);
  return Complaint.empty() ? Error::success() : failure(Complaint);
}

} // namespace miscount
