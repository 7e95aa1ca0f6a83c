#pragma once

#include "oracles/Finding.h"
#include "oracles/Pin.h"

namespace miscount {

/// One thing that an oracle demands. It is declared as a static beside the code
/// that checks it, which also enters it in allRules().
class Rule {
public:
  /// Where a rule's expectation comes from.
  enum BasisKind : uint8_t {
    /// It holds for any right implementation.
    Invariant,
    /// Two runs on inputs that mean the same must agree.
    Twins,
    /// It repeats a piece of LLVM's own logic, and has to follow when that is
    /// changed on purpose.
    Mirror,
  };

  Rule(StringRef Oracle, StringRef Name, BasisKind Basis, StringRef Statement,
       StringRef Follows = "", std::vector<Pin> Pins = {});
  Rule(StringRef Oracle, StringRef Name, BasisKind Basis, StringRef Statement,
       std::vector<Pin> Pins)
      : Rule(Oracle, Name, Basis, Statement, "", std::move(Pins)) {}
  Rule(const Rule &) = delete;
  Rule &operator=(const Rule &) = delete;

  const StringRef Oracle;
  /// As in Finding::Rule.
  const StringRef Name;
  const BasisKind Basis;
  /// What must hold, in a sentence.
  const StringRef Statement;
  /// The function of LLVM that a mirror follows.
  const StringRef Follows;
  /// The options whose defaults the check assumes; see confirmWithPins().
  const std::vector<Pin> Pins;

  /// For Finding::Rule.
  std::string name() const { return Name.str(); }

  /// Such as "true-counts/entry-count".
  std::string fullName() const { return cat(Oracle, "/", Name); }
};

/// Sorted by their full names.
std::vector<const Rule *> allRules();

/// Null if \p Oracle declares no rule of that name.
const Rule *findRule(StringRef Oracle, StringRef Name);

} // namespace miscount
