#pragma once

#include "oracles/Finding.h"
#include "support/Json.h"

namespace miscount {

/// What a finding counts as, and on what grounds.
struct Label {
  enum BasisKind : uint8_t {
    /// Nothing explains it.
    None,
    /// A fix cures it.
    Fix,
    /// The baseline has the same wrong value at the same place.
    Baseline,
    /// The user has accepted it with --known.
    User,
    /// It is what the entry's own case shows.
    OwnCase,
    /// A stored verdict calls it known, and gives no grounds.
    Stored,
    /// It only resembles an entry, on an LLVM where that is enough to pass.
    Shape,
  };

  Finding::KindType Kind = Finding::Notice;
  BasisKind Basis = None;
  /// The entry that it looks like. One that is known and looks like none goes
  /// by its signature.
  std::string Name, Title;
  /// What an experiment said of a new bug.
  std::string Note;

  template <typename Archive> void fields(Archive &A) {
    A(Kind, Basis, Name, Title, Note);
  }

  bool isNew() const { return Basis == None; }
  bool isKnown() const { return Basis != None && Basis != Shape; }
  /// \p Found with this kind, and no longer worded as a notice if it is none.
  Finding applyTo(Finding Found) const;

  /// Such as "a fix cures it"; empty for a new one.
  StringRef grounds() const;
  /// Indented lines for under a finding.
  std::string text() const;
  void addTo(json::Object &Fields) const;
  /// Reads what addTo() wrote.
  static Label in(const json::Object &Fields);
};

} // namespace miscount
