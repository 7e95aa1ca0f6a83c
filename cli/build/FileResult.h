// What checking one file came to, as plain data that a child can hand over.
#pragma once

#include "cli/inputs/Inputs.h"
#include "oracles/Oracle.h"
#include "oracles/loader/LoaderReach.h"

namespace miscount {

/// A finding in one function.
struct Hit {
  std::string Signature, Message;
  Finding::KindType Kind = Finding::Notice;
  /// The known bug's name; empty for a new one.
  std::string Known;
  /// Empty if no one function is at fault.
  std::string Symbol;
  /// The source line is zero without debug info.
  std::string File;
  unsigned Line = 0;
  /// The folder that it was saved in, if it was.
  std::string Saved;

  template <typename Archive> void fields(Archive &A) {
    A(Signature, Message, Kind, Known, Symbol, File, Line, Saved);
  }
};

/// A function that the profile has samples of.
struct FunctionResult {
  /// As the profile has it.
  std::string Name;
  bool IsAnnotated = false;
  /// The oracles that checked its counts, or else why none did.
  std::vector<std::string> CheckedBy;
  std::string WhyUnchecked;

  template <typename Archive> void fields(Archive &A) {
    A(Name, IsAnnotated, CheckedBy, WhyUnchecked);
  }
};

struct OracleResult {
  std::string Oracle;
  uint64_t Checks = 0;
  /// Why there were none.
  std::string Reason;
  /// For each function that it could check little or nothing of, why.
  std::vector<std::string> Skipped;

  template <typename Archive> void fields(Archive &A) {
    A(Oracle, Checks, Reason, Skipped);
  }
};

struct FileResult {
  std::string File;
  /// Why it could not be checked, or not to the end.
  std::string Problem;
  /// Why it has nothing to check, which is no fault.
  std::string WhyIdle;
  std::vector<Hit> Hits;
  std::vector<FunctionResult> Functions;
  std::vector<OracleResult> Oracles;

  template <typename Archive> void fields(Archive &A) {
    A(File, Problem, WhyIdle, Hits, Functions, Oracles);
  }

  /// \p M has the function's debug info, if it is not null.
  Hit &addHit(const Finding &Found, const KnownBug *Bug, const ir::Module *M);
  /// Takes in what the oracles checked of a case of \p Checked.
  void addWork(const Input &Checked, const LoaderReach &Reach,
               const Evaluation &Eval);
};

} // namespace miscount
