#pragma once

#include "harness/Job.h"
#include <memory>

namespace miscount {

/// What it takes to show a finding with LLVM's own tools.
struct Witness {
  /// The run that went wrong.
  Job Run;
  /// FileCheck lines that the right output matches, such as "CHECK: ret".
  /// With none and no twin, the run only has to finish.
  std::vector<std::string> Checks;
  /// Whether Checks are for the tool's log rather than its output.
  bool ChecksLog = false;
  /// A run that must match Checks too or, with none, give the same bytes.
  std::optional<Job> Twin;
};

/// By name, a hash of each function's decisions, calls and weights.
using FunctionDigests = std::vector<std::pair<std::string, uint64_t>>;

/// One run of the pass that a finding blames.
struct PassAtFault {
  /// As -passes names it.
  std::string Name;
  bool IsPlugins = false;
  /// The module that it was given, or the part that it worked on.
  std::string Input;
  FunctionDigests Given, Left;
};

struct Finding {
  /// A bug is a broken promise; a notice, a heuristic's poor result. No oracle
  /// gives a limitation: that is a bug which the known bugs say LLVM accepts.
  enum KindType : uint8_t { Bug, Notice, Limitation };
  static constexpr StringRef KindNames[] = {"bug", "notice", "limitation"};

  KindType Kind = Bug;
  /// The rule that was broken, such as "entry-count".
  std::string Rule;
  /// The pass or message, where the rule alone would cover several causes.
  /// Like the rule, it holds no names or numbers from the case.
  std::string Place;
  /// What was expected, what LLVM did and where, in a few lines.
  std::string Message;
  Witness Evidence;
  /// Set by evaluate().
  std::string Oracle;
  /// The symbol of the function that is wrong; empty if no one function is.
  std::string Function;
  /// The numbers in the message, where the rule compares some.
  std::vector<uint64_t> RightValues, WrongValues;
  /// Words for what the pass at fault was given, and for what it made.
  std::vector<std::string> Traits;
  /// Null unless the rule is about the weights that a pass leaves.
  std::shared_ptr<const PassAtFault> Pass;
  /// What keeps a notice from being a bug. It holds no names.
  std::string WhyNotice;
  /// The notice is about a fault that could not be proved.
  bool IsUnproven = false;

  /// What grouping, known bugs and reduction compare.
  std::string signature() const {
    return cat(Oracle, "/", Rule, Place.empty() ? "" : "/", Place);
  }
  StringRef kindName() const { return KindNames[Kind]; }
};

/// The three lines of a usual Finding::Message.
inline std::string explain(StringRef Where, StringRef Expected,
                           StringRef Actual) {
  return cat(Where, "\n  expected: ", Expected, "\n  actual:   ", Actual);
}

} // namespace miscount
