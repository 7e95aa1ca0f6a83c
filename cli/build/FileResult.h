// What checking one file came to, as plain data that a child can hand over.
#pragma once

#include "cli/inputs/Inputs.h"
#include "verdicts/Judge.h"

namespace miscount {

/// What the fix of a bug changes in a build, from the least on.
enum class FixEffect : uint8_t { Unknown, Nothing, NextProfile, Code };
constexpr StringRef FixEffectNames[] = {"", "nothing", "next-profile", "code"};

/// A finding in one function.
struct Hit {
  std::string Signature, Message;
  Label Given;
  /// Empty if no one function is at fault.
  std::string Symbol;
  /// The source line is zero without debug info.
  std::string File;
  unsigned Line = 0;
  /// The folder that it was saved in, if it was.
  std::string Saved;
  FixEffect Effect = FixEffect::Unknown;

  template <typename Archive> void fields(Archive &A) {
    A(Signature, Message, Given, Symbol, File, Line, Saved, Effect);
  }
};

/// One oracle's checks of one function.
struct FunctionChecks {
  std::string Oracle;
  uint64_t Decided = 0, All = 0;

  template <typename Archive> void fields(Archive &A) {
    A(Oracle, Decided, All);
  }
};

/// A function that the profile has samples of.
struct FunctionResult {
  /// As the profile has it.
  std::string Name;
  bool IsAnnotated = false;
  std::vector<FunctionChecks> Checks;
  /// What to say if none of its counts was checked.
  std::string WhyUnchecked;

  template <typename Archive> void fields(Archive &A) {
    A(Name, IsAnnotated, Checks, WhyUnchecked);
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
  Ledger Checks;
  /// What --explain says of its kernels, as text and as a JSON array.
  std::string Kernels, KernelsJson;

  template <typename Archive> void fields(Archive &A) {
    A(File, Problem, WhyIdle, Hits, Functions, Checks, Kernels, KernelsJson);
  }

  /// \p M has the function's debug info, if it is not null.
  Hit &addHit(const Finding &Found, const Label &Given, const ir::Module *M);
  /// Takes in what \p Eval checked of the functions in \p Reach.
  void addFunctions(const Input &Checked, const LoaderReach &Reach,
                    const Evaluation &Eval);
};

/// Saves \p Found under \p Out, if there is one, unless it is a notice or a
/// process has claimed its cause in the folder \p Claims.
Error saveFirstOfCause(const Finding &Found, const Case &C, const Harness &LLVM,
                       StringRef Out, StringRef Claims, Hit &Into);

/// Whether \p Checker holds counts or weights against an expectation.
inline bool judgesCounts(const Oracle &Checker) {
  return Checker.About == Topic::LoadedCounts ||
         Checker.About == Topic::PassWeights;
}

} // namespace miscount
