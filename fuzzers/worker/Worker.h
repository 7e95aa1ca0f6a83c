// Runs inputs for a fuzzing engine, of which it knows nothing.
#pragma once

#include "fuzzers/worker/Features.h"
#include "fuzzers/worker/Guide.h"
#include "fuzzers/worker/Tally.h"
#include "reducers/ShrinkModel.h"
#include "verdicts/Labeller.h"

namespace miscount {

/// What `miscount fuzz` tells a worker, as JSON in this variable.
constexpr const char *WorkerVariable = "MISCOUNT_WORKER";

struct WorkerSettings {
  /// Where the worker keeps the input it is running ("current") and its tally
  /// ("tally.json"). Without one it runs alone, and aborts at a bug as engines
  /// expect.
  std::string Folder;
  /// Where it leaves an input for each new signature.
  std::string Pending;
  /// Where it keeps a few inputs for each known bug.
  std::string KnownInputs;
  std::string LLVM;
  OracleSettings Oracles;
  LabelSettings Labels;
  /// The names of inputs that have ended a worker. A corpus may hold them.
  std::vector<std::string> FatalInputs;
  /// The campaign's process, which no worker outlives.
  int Owner = 0;
  /// The folders of inputs that the engine starts from.
  std::vector<std::string> Corpora;
  UserSetup Setup;
};

json::Value toJSON(const WorkerSettings &Settings);
bool fromJSON(const json::Value &Value, WorkerSettings &Settings,
              json::Path Path);

/// The processor time that a generated case gets for each run.
constexpr unsigned GeneratedCaseSeconds = 3;

/// Exits unless \p Program is named fuzz-TARGET, or has a prefix before that.
Target targetOfProgram(StringRef Program);

class Worker {
public:
  /// Takes its settings from the environment, and exits if they are bad.
  explicit Worker(Target Kind);
  ~Worker();

  /// Returns whether the input may join the corpus.
  bool run(StringRef Bytes, FeatureSink Sink);

private:
  void takeOver();
  void setCurrent(StringRef Bytes);
  bool judge(const Model &Input, FeatureSink Sink);
  Label label(const Finding &Found, const Case &C, CaseLabeller &OfCase);
  void handle(const Finding &Found, const Label &Given, const Case &C,
              const Model &Input);
  void saveTally();

  Target Kind;
  WorkerSettings Settings;
  std::unique_ptr<Harness> LLVM;
  /// Null if the judged LLVM is the linked one.
  std::unique_ptr<Guide> ForCoverage;
  std::unique_ptr<Labeller> Labels;
  Tally Done;
  Tally::Counts Saved;
  /// How many findings have looked like each known bug.
  Tally::Counts Met;
  /// By known bug, the sighting from which the fixes are tried again.
  Tally::Counts NextTry;
  Clock::time_point Started = Clock::now();
  Clock::duration Labelling{};
  Clock::time_point LastSave;
  int CurrentInput = -1;
  unsigned Crashes = 0;
};

} // namespace miscount
