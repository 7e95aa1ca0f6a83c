#pragma once

#include "cli/build/BuildPlan.h"
#include "cli/lit/LitTally.h"

namespace miscount {

struct TestResult {
  FileResult File;
  LitTally Tally;

  template <typename Archive> void fields(Archive &A) { A(File, Tally); }
};

/// Judges each command of the test at \p Path. \p Claims is as for checkUnit().
TestResult checkTest(const std::string &Path, const Compiler &On, Harness &LLVM,
                     const Options &O, const OracleSettings &Settings,
                     StringRef Claims);

} // namespace miscount
