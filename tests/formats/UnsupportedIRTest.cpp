// No verdict rests on a module that the reader did not understand.
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

/// The linked LLVM, as if a later release had a new name for an instruction.
class LaterRelease : public Harness {
public:
  LaterRelease() : Real(makeIsolatedHarness()) {
    Major = Real->Major;
    IsLinked = true;
  }

  Observation run(const Job &J) override {
    Job Translated = J;
    for (std::string &Module : Translated.Modules)
      Module = llvm::join(llvm::split(Module, "  leave "), "  ret ");
    Observation Result = Real->run(Translated);
    if (J.Tool == Job::Optimize && (RenamesEverywhere || !J.Profile.empty()))
      Result.Output =
          llvm::join(llvm::split(Result.Output, "  ret "), "  leave ");
    return Result;
  }
  bool knowsOption(StringRef Name) override { return Real->knowsOption(Name); }

  std::unique_ptr<Harness> Real;
  /// Otherwise, only the loader's output has the new name.
  bool RenamesEverywhere = false;
};

TEST(UnsupportedIR, MakesItsReadersNotApplicable) {
  LaterRelease Later;
  std::map<std::string, unsigned> Refused, Applied;
  for (Target T : {Target::IRLoader, Target::Probes})
    for (uint64_t Seed = 1; Seed <= 6; ++Seed) {
      Session Generating(*Later.Real), S(Later);
      Case C = generatedCase(T, Seed, Generating);
      Later.RenamesEverywhere = Seed % 2 || C.Profile.empty();
      Evaluation Result = must(evaluate(C, S, {}));
      for (const auto &[Checker, Outcome] : Result.Verdicts) {
        Refused[Checker->Name.str()] +=
            Outcome.Reason == "unsupported IR: an unknown instruction";
        Applied[Checker->Name.str()] += Outcome.applied();
      }
    }
  for (const char *Name : {"true-counts", "flow", "probe-identity"}) {
    EXPECT_GT(Refused[Name], 0u) << Name;
    EXPECT_EQ(Applied[Name], 0u) << Name;
  }
  for (const char *Name : {"crash", "hang", "valid-output"}) {
    EXPECT_EQ(Refused[Name], 0u) << Name;
    EXPECT_GT(Applied[Name], 0u) << Name;
  }
}

} // namespace
