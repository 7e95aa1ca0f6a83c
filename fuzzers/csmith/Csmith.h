// Csmith's programs as cases, with the counts of a real run.
#pragma once

#include "cases/program/Program.h"
#include "fuzzers/csmith/NativeProgram.h"
#include "oracles/Oracle.h"

namespace miscount {

struct CsmithTools {
  std::string Csmith, Headers, Clang;

  /// Picks a clang whose IR \p LLVM should be able to read.
  static Expected<CsmithTools> find(const Harness &LLVM);
};

struct CsmithProgram {
  /// Starts with a comment that holds Csmith's options and seed.
  std::string Source;
  /// As the session's opt prints it.
  std::string Module;
  NativeRun Training;

  /// Generates, compiles and runs a program. Gives nothing if it runs too long.
  static Expected<std::optional<CsmithProgram>> make(const CsmithTools &Tools,
                                                     uint32_t Seed, Session &S);

  /// The program with its profile, built as \p Settings say. Their functions
  /// play no part.
  Case caseFor(Target T, Program Settings, Session &S) const;

  /// Builds and runs \p C, a case of this program. It must print what the
  /// training run did, unless it fails to without the profile too.
  Expected<Verdict> checkOutput(const Case &C, const CsmithTools &Tools,
                                Session &S) const;
};

} // namespace miscount
