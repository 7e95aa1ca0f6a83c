// What a report says of a broken rule when no known bug explains it.
#pragma once

#include "support/Support.h"

namespace miscount {

struct RuleWords {
  /// As Rule::fullName() gives it.
  StringRef Rule;
  StringRef Title;
  /// What the user loses.
  StringRef Impact;
  /// Functions of LLVM, with commas between them. Rule::Follows comes on top of
  /// these, and a run that dies has its stack instead.
  StringRef Suspects;
};

ArrayRef<RuleWords> allRuleWords();

/// Null for a rule that a user has added.
const RuleWords *findRuleWords(StringRef Oracle, StringRef Rule);

} // namespace miscount
