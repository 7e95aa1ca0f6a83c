#pragma once

#include "cli/Commands.h"
#include "cli/UndecidedTests.h"
#include "cli/inputs/Inputs.h"
#include "oracles/diff/Comparison.h"
#include "reducers/ShrinkModel.h"
#include "verdicts/known/KnownBugs.h"
#include <set>

namespace miscount {

/// What one `miscount diff` has run and seen.
class Differ {
public:
  static Expected<std::unique_ptr<Differ>> open(const Options &O);

  /// Runs the user's files, or else generated cases until the time is up.
  Error search();
  /// Reduces and saves an example of each group.
  Expected<Outcome> summarize();

private:
  /// Makes an input, in a child and once more if it becomes an example.
  using Source = std::function<Expected<Input>()>;

  struct Group {
    Difference Example;
    Source Make;
    /// Which of the input's cases shows it, and how large that is.
    size_t CaseIndex = 0, Lines = 0;
    uint64_t Cases = 0;
    /// The largest Distance::Share among them.
    double Largest = 0;
  };

  explicit Differ(const Options &O) : O(O) {}

  /// The side whose IR the other can read too.
  Harness &older() const { return A->Major <= B->Major ? *A : *B; }
  Source sourceOf(const Model &M) const;
  Error addFiles(const std::string &Path, bool IsNamed,
                 std::vector<Source> &Sources);
  Expected<std::vector<Model>> fuzzForCoverage(double Seconds) const;
  std::string compareInput(const Source &Make) const;
  void record(StringRef Answer, const Source &Make);
  void runAll(llvm::function_ref<std::optional<Source>()> Next);
  Expected<json::Object> saveExample(const Group &Similar, StringRef Folder,
                                     double Seconds, std::string &Text);
  double seconds() const {
    return std::chrono::duration<double>(Clock::now() - Start).count();
  }

  const Options &O;
  std::unique_ptr<Harness> A, B;
  OracleSettings Settings;
  std::vector<Target> Targets;
  /// Known hangs cost a time limit each, so generated cases meet each once.
  std::vector<KnownBug> Avoided, AvoidedOnceSeen;
  uint32_t Seed = 0;
  Clock::time_point Start = Clock::now();

  std::map<std::string, Group> Groups;
  uint64_t Cases = 0, Skipped = 0;
  std::string WhySkipped;
  UndecidedTests Undecided;
  /// Those of the named oracles that have applied on both sides.
  std::set<std::string> Applied;
  /// Whether B annotated a function of the user's files, or else why not.
  bool HasBusyLoader = false;
  std::string IdleLoader;
};

} // namespace miscount
