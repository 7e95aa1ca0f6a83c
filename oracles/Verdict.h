// What one oracle made of one case.
#pragma once

#include "oracles/Finding.h"
#include <map>

namespace miscount {

/// Where a rule was checked.
struct CheckPlace {
  /// Empty for the case as a whole.
  std::string Function;
  /// Empty unless the rule is about what a pass did.
  std::string Pass;
  bool IsPluginPass = false;
  /// The number of the step, from one, if the pass has changed a branch in it.
  unsigned BranchChange = 0;
};

/// One rule at one place, or several such with one outcome.
struct Check {
  /// An excused value is wrong, but LLVM had no way to get it right.
  enum OutcomeKind : uint8_t { Holds, Violated, Excused, Undecided };
  static constexpr StringRef OutcomeNames[] = {"holds", "violated", "excused",
                                               "undecided"};

  OutcomeKind Outcome = Holds;
  CheckPlace At;
  /// Why it is excused or undecided. It holds no names, so that reasons can be
  /// counted.
  std::string Reason;
  uint64_t Count = 1;
};

/// A new verdict is not applicable: it holds only once something is checked.
class Verdict {
public:
  static Verdict notApplicable(StringRef Reason);

  /// Records checks that hold, unless the next finding is about the last.
  void check(CheckPlace At = {}, uint64_t Count = 1);
  void excuse(StringRef Why, CheckPlace At = {});
  void leaveUndecided(StringRef Why, CheckPlace At = {});
  /// Records a check with the outcome that \p Found stands for, and keeps it.
  void report(Finding Found);
  /// Keeps \p Found, whose check has been recorded.
  void keep(Finding Found);
  /// Lets \p Change add to each finding, the later ones too.
  void amend(llvm::function_ref<void(Finding &)> Change);
  /// Forgets the findings with the signature of \p Like.
  void drop(const Finding &Like);

  uint64_t count(Check::OutcomeKind Outcome) const;
  uint64_t decided() const;
  bool applied() const { return decided() > 0; }
  bool hasReported(StringRef Rule) const;
  /// Visits Findings, and then the later ones of their signatures.
  void forEachFinding(llvm::function_ref<void(const Finding &)> Visit) const;

  std::vector<Check> Checks;
  /// Why nothing was decided. Like that of a check, it holds no names.
  std::string Reason;
  /// The first of each signature.
  std::vector<Finding> Findings;

private:
  /// A module may have thousands of these, so they share their jobs.
  struct LaterFinding {
    Finding Found;
    std::shared_ptr<const Job> Run, Twin;
  };

  std::shared_ptr<const Job> share(Job J);

  std::vector<LaterFinding> Later;
  std::map<uint64_t, std::shared_ptr<const Job>> JobsByHash;
  /// The messages so far, by signature and function.
  std::map<std::string, std::vector<std::string>> Messages;
  /// No finding has followed the last check yet.
  bool IsLastOpen = false;
};

} // namespace miscount
