#pragma once

#include "cli/Commands.h"
#include "cli/UndecidedTests.h"
#include "cli/campaign/FolderLock.h"
#include "cli/campaign/Record.h"
#include "fuzzers/worker/UserSetup.h"
#include "reducers/ReduceFinding.h"
#include "reducers/ShrinkModel.h"
#include <set>

namespace miscount {

/// What one `miscount fuzz` has done and found, whatever makes its cases.
class Campaign {
public:
  static Expected<std::unique_ptr<Campaign>> open(const Options &O);

  const Options &O;
  std::string Folder;
  std::unique_ptr<FolderLock> Lock;
  std::unique_ptr<Harness> LLVM;
  OracleSettings Settings;
  std::unique_ptr<Labeller> Labels;
  std::vector<Target> Targets;
  UserSetup Setup;
  uint32_t Seed = 0;

  /// This run's work, and the memory of its largest worker at present.
  ProgressByTarget ByTarget;
  uint64_t MemoryMB = 0;
  /// That of the earlier runs in the folder too, as of the last checkpoint.
  CampaignRecord Record;
  /// The names of inputs that workers did not survive.
  std::vector<std::string> FatalInputs;
  UndecidedTests Undecided;

  double seconds() const;
  uint64_t cases() const;
  bool shouldStop() const;
  std::string pendingFolder() const { return Folder + "/pending"; }

  /// The mutants of a user's seeds mean nothing without them, and stay apart.
  std::string corpusFolderOf(Target T) const {
    return cat(Folder, O.SeedFolders.empty() ? "/corpus/" : "/seed-corpus/",
               nameOf(T));
  }
  std::string knownInputsFolder() const { return Folder + "/known-inputs"; }
  /// Whether this run has judged what \p T is for, or seen that it cannot.
  bool hasTried(Target T) const;
  /// The pending inputs that this run has yet to confirm.
  std::vector<std::string> pendingInputs() const;

  /// Takes in the folder's findings that this run would report too.
  void resume();
  /// Runs a pending input again in fresh processes, and records what it shows.
  Error confirm(const std::string &PendingPath);
  /// Reduces \p Met, and saves it with its lit test. \p Program is the C source
  /// that it came from, if any.
  Error record(const Failure &Met, StringRef Program = "");
  bool hasSaved(StringRef Claim) const;

  /// Shows progress on standard error and saves the record, if either is due.
  Error tick();
  Error checkpoint();
  /// Adds to the record what this run was asked to check and did not.
  void noteUnchecked();
  Outcome summarize();

private:
  explicit Campaign(const Options &O) : O(O) {}

  // These take in --llvm-flag and --passes, and --seeds. Each may narrow
  // Targets.
  Error adoptCompiler();
  Error adoptSeeds();
  Error adoptTests(ArrayRef<std::string> Paths);

  /// \p Found as it counts, if the options ask for it and it is new.
  std::optional<Finding> wanted(const Finding &Found,
                                CaseLabeller &OfCase) const;
  /// Whether \p Found is a time-out of a run that ends when given longer.
  bool isOnlySlow(const Finding &Found);
  /// Empty if the finding still counts.
  std::string whyUncounted(const StoredFinding &Stored);
  json::Object causeOf(const Failure &Met, const Failure &Reduced);
  void showProgress();

  Clock::time_point Start = Clock::now();
  double LastShown = 0, LastSaved = 0;
  /// The time that has gone into reducing notices.
  double NoticeSeconds = 0;
  CampaignRecord Earlier;
  std::vector<StoredFinding> Findings, Uncounted;
  /// When this run met each signature, before any reducing.
  std::map<std::string, double> MetAt;
  bool HasNewBug = false;
  std::vector<std::string> UnusableSeeds;
  std::map<std::string, std::string> Unconfirmed;
  /// Inputs that somebody else has put among the pending. They stay there.
  std::set<std::string> ConfirmedInPlace;
};

/// How long past its time a run or a turn may wait for its first case.
constexpr double FirstCaseSeconds = 30;

// The two sources of cases.
Error fuzzWithWorkers(Campaign &Fuzzing);
Error fuzzWithCsmith(Campaign &Fuzzing);

} // namespace miscount
