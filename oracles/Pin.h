#pragma once

#include "cases/Case.h"

namespace miscount {

class Subject;

/// An option of LLVM, with the default that a rule assumes.
struct Pin {
  /// Without dashes.
  StringRef Option;
  StringRef Default;
  /// Stands in for Default where LLVM chooses by the input. Empty means that
  /// the rule assumes nothing for this case.
  StringRef (*DefaultFor)(Subject &) = nullptr;

  /// The value in \p Flags, or else the default.
  StringRef valueIn(const FlagList &Flags) const {
    return Flags.value(Option).value_or(Default);
  }
  uint64_t numberIn(const FlagList &Flags) const {
    return leadingNumber(valueIn(Flags));
  }
  bool isOnIn(const FlagList &Flags) const {
    return Flags.isOn(Option, Default == "true");
  }
  bool isDefaultIn(const FlagList &Flags) const {
    return valueIn(Flags) == Default;
  }
};

} // namespace miscount
