#include "harness/OwnRefusals.h"
#include "oracles/Oracle.h"
#include "tests/Support.h"
#include "tests/rules/Demonstration.h"

using namespace miscount;
using namespace miscount::test;

namespace {

/// Runs out of time when it verifies the machine code of an annotated module.
class SlowVerifierHarness final : public Harness {
public:
  SlowVerifierHarness() { Major = Real->Major; }
  Observation run(const Job &J) override {
    if (J.Tool == Job::Compile && J.Flags.value("verify-machineinstrs") &&
        StringRef(J.Modules[0]).contains("function_entry_count"))
      return {Observation::TimedOut, "", ""};
    return Real->run(J);
  }
  bool knowsOption(StringRef Name) override { return Real->knowsOption(Name); }

private:
  std::unique_ptr<Harness> Real = makeIsolatedHarness();
};

TEST(ValidOutput, ASlowVerifierIsNoFailureToCompile) {
  SlowVerifierHarness LLVM;
  Session S(LLVM);
  OracleSettings Settings{{"valid-output"}};
  Settings.Budget = Effort::Thorough;
  Case C = storedCase("below-no-record").Make(1, S);
  EXPECT_TRUE(must(evaluate(C, S, Settings)).findings().empty());
  EXPECT_TRUE(llvm::any_of(
      S.history(), [](const auto &Past) { return isOwnRefusal(Past.Seen); }));
}

} // namespace
