// The checks of any number of cases, added up, and what was asked of them.
// Every command takes its shares, and whether it may pass, from one of these.
#pragma once

#include "oracles/Oracle.h"
#include "support/Json.h"

namespace miscount {

class Ledger {
public:
  /// The checks that differ only in their case and function.
  struct Line {
    std::string Oracle;
    Check::OutcomeKind Outcome = Check::Holds;
    /// Only undecided checks are kept apart by their pass.
    std::string Pass, Reason;
    /// Zero for an oracle that had nothing to check, and Reason says why.
    uint64_t Count = 0;

    auto key() const { return std::tie(Oracle, Outcome, Pass, Reason); }
    template <typename Archive> void fields(Archive &A) {
      A(Oracle, Outcome, Pass, Reason, Count);
    }
  };

  /// Something that has to be judged in at least one case.
  struct Demand {
    std::string Name, WhyUnmet;
    bool IsMet = false;

    template <typename Archive> void fields(Archive &A) {
      A(Name, WhyUnmet, IsMet);
    }
  };

  struct Totals {
    uint64_t ByOutcome[4] = {};
    /// The commonest reason for leaving a check undecided, or for having none.
    std::string Limit;

    uint64_t undecided() const { return ByOutcome[Check::Undecided]; }
    uint64_t decided() const;
    /// Such as "12 hold, 1 undecided".
    std::string text() const;
    json::Object json() const;
  };

  /// A demand that fails no run, as a plugin may be for something else.
  static constexpr StringRef AnyPluginPass = "a plugin's pass";

  /// Counts the checks. A plugin's pass that has any must have a decided one.
  void add(const Evaluation &Eval);
  void add(const Ledger &Other);

  /// \p WhyUnmet is a whole sentence. The first one for \p Name is kept.
  void demand(StringRef Name, bool IsMet, StringRef WhyUnmet);
  /// Demands a decided check of the oracles in \p Named or, with none, of
  /// \p Kind. \p Input names the case of \p Eval.
  void demandOf(const Evaluation &Eval, ArrayRef<std::string> Named, Topic Kind,
                StringRef Input);
  /// A sentence for each unmet demand; none if a pass can be believed.
  std::vector<std::string> gaps() const;

  /// Absent if no such oracle has run.
  std::optional<Totals> totalsOf(StringRef Oracle) const;
  std::optional<Totals> totalsOf(Topic Kind) const;
  /// The largest first.
  std::vector<Line> undecided() const;
  /// The first few of those, for the terminal.
  std::string undecidedText() const;
  /// Sets "kinds" and "undecided". \p ShareOf weighs the checks by heat, where
  /// there is a profile to tell.
  void addTo(json::Object &Fields,
             llvm::function_ref<std::optional<double>(Topic)> ShareOf) const;

  template <typename Archive> void fields(Archive &A) { A(Lines, Demands); }

  /// In the order of their keys.
  std::vector<Line> Lines;
  std::vector<Demand> Demands;

private:
  void add(Line Added);
  std::optional<Totals>
  totalsOf(llvm::function_ref<bool(const Oracle &)> IsWanted) const;
};

json::Value toJSON(const Ledger::Line &Each);
json::Value toJSON(const Ledger &Checks);
bool fromJSON(const json::Value &Value, Ledger &Checks, json::Path Path);

/// Each topic, in the order in which they are shown.
std::vector<Topic> allTopics();

} // namespace miscount
