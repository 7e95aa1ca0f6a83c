// Takes a user's case to its checks and its labelled findings.
#pragma once

#include "oracles/loader/LoaderReach.h"
#include "verdicts/Labeller.h"
#include "verdicts/Ledger.h"

namespace miscount {

/// What the user wants to know of a case.
struct Question {
  /// The name of its input, for messages.
  StringRef Input;
  /// The oracles that must apply. With none, the target's topic must.
  std::vector<std::string> Oracles;
  /// An input gives a case for each target that suits it, and only some of
  /// them are what it was given for.
  bool IsAsked = true;
};

struct Judgement {
  Evaluation Eval;
  LoaderReach Reach;
  bool IsRefusedByBaseline = false;
};

/// Gets each finding, with the case that shows it.
using FindingSink =
    llvm::function_ref<Error(const Finding &, const Label &, const Case &)>;

/// Demands that a loader annotates a function, as none may have in \p Reach.
void demandAnnotation(const LoaderReach &Reach, StringRef Input,
                      Ledger &Checks);

struct Judge {
  Harness &LLVM;
  Labeller &Labels;
  Ledger &Checks;

  /// If LLVM dies in some functions, the others are judged without those.
  /// Fails if LLVM rejects the case.
  Expected<Judgement> judge(const Case &C, const OracleSettings &Settings,
                            const Question &Asked, FindingSink Sink) const;
};

} // namespace miscount
