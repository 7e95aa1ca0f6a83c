#pragma once

#include "cases/Target.h"
#include "formats/profile/ProfileEncoding.h"

namespace miscount {

/// Options as opt or llc take them, such as "-mcpu=gfx900".
struct FlagList : std::vector<std::string> {
  using vector::vector;

  /// The value last given to \p Name; empty if it has none.
  std::optional<StringRef> value(StringRef Name) const;
  bool isOn(StringRef Name, bool Default = false) const;
  void remove(StringRef Name);
  /// Adds \p Flag in place of any other of its name.
  void set(const std::string &Flag);

  /// "mcpu" for "-mcpu=gfx900".
  static StringRef nameOf(StringRef Flag);
};

/// Exactly what LLVM is given, and what a reproducer holds.
struct Case {
  Target Kind = DefaultTarget;
  /// IR or MIR, as text. A link has several, and a profile alone has none.
  std::vector<std::string> Modules;
  bool IsMIR = false;
  /// A text profile that Encoding says how to write, or a binary one.
  std::string Profile;
  ProfileEncoding Encoding;
  /// The contents of a symbol remapping file.
  std::string Remapping;
  /// A pipeline for opt.
  std::string Passes;
  FlagList Flags;
  /// An indexed instrumented profile, in place of a sample profile.
  std::string Counters{};

  bool hasProfile() const { return !Profile.empty() || !Counters.empty(); }
};

/// Writes case.json, and beside it the modules and the profile.
Error saveCase(const Case &C, const Twine &Folder);
/// Refuses a case that might load code or touch other files when it is run.
Expected<Case> loadCase(const Twine &Folder);
/// For a case that the user vouches for.
Expected<Case> loadTrustedCase(const Twine &Folder);

} // namespace miscount
