// How many of the tests' commands were judged, and after which passes.
#pragma once

#include "oracles/Oracle.h"
#include "support/Json.h"

namespace miscount {

class LitTally {
public:
  /// An empty \p WhyUnjudged stands for a command that was judged.
  void addCommand(StringRef WhyUnjudged) { addTo(Commands, WhyUnjudged, 1); }
  void addSteps(const Evaluation &Eval);
  void add(const LitTally &Other);

  uint64_t judged() const;
  std::string text() const;
  /// Sets "commands" and "passes".
  void addTo(json::Object &Fields) const;

  template <typename Archive> void fields(Archive &A) {
    A(Commands, Steps, DecidedSteps, Checks);
  }

private:
  struct Count {
    std::string Name;
    uint64_t Number = 0;

    template <typename Archive> void fields(Archive &A) { A(Name, Number); }
  };
  using Counts = std::vector<Count>;

  static void addTo(Counts &All, StringRef Name, uint64_t Number);
  static uint64_t numberOf(const Counts &All, StringRef Name);
  static uint64_t sumOf(const Counts &All);
  Counts unjudged() const;

  /// By reason.
  Counts Commands;
  /// By pass: the steps that change a branch, those of them whose weights were
  /// all decided, and the decided checks of weights in any step.
  Counts Steps, DecidedSteps, Checks;
};

} // namespace miscount
