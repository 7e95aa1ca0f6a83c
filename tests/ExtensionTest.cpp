// Users' extensions keep compiling, linking and working. They are in
// tests/frozen/extensions-1, written against version 1 of the headers.
#include "fuzzers/generators/Generator.h"
#include "reducers/Reduction.h"
#include "tests/Support.h"

namespace miscount {
const Oracle &entryCountOracle();
bool setBoundaryNumber(Model &M, Random &Dice);
Reduction dropCallTargets;
std::vector<std::string> structsWithMovedFields();
} // namespace miscount

using namespace miscount;
using namespace miscount::test;

namespace {

TEST(Extensions, AnOracleGivesEachVerdict) {
  std::string Stem = sourcePath("corpus/regressions/large-counts");
  Case C{Target::IRLoader, {must(readFile(Stem + ".ll"))}};
  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  auto VerdictAfter = [&](StringRef Passes) {
    C.Passes = Passes;
    Session S(*LLVM);
    OracleSettings Settings;
    Subject Input(C, S, Settings);
    return entryCountOracle().Check(Input);
  };
  EXPECT_EQ(VerdictAfter("verify").Reason, "there is no profile");

  C.Profile = must(readFile(Stem + ".prof"));
  Verdict Loaded = VerdictAfter("sample-profile");
  EXPECT_EQ(Loaded.Checked, 1u);
  EXPECT_TRUE(Loaded.Findings.empty());
  EXPECT_TRUE(VerdictAfter("verify").hasReported("missing"));
}

TEST(Extensions, AMutatorChangesAModelWhenItSaysSo) {
  Random Rng(1);
  Model M = generate(Target::IRLoader, Rng);
  unsigned Changes = 0;
  for (unsigned Step = 0; Step < 100; ++Step) {
    std::string Before = encode(M);
    bool Changed = setBoundaryNumber(M, Rng);
    EXPECT_EQ(encode(M) != Before, Changed) << "step " << Step;
    Changes += Changed;
  }
  EXPECT_GT(Changes, 20u);
}

TEST(Extensions, AReductionDropsWhatIsPicked) {
  Case C;
  C.Profile = "f:9:1\n 1: 9 g:5 h:4\n";
  Picker Second(1, 2);
  dropCallTargets(C, Second);
  EXPECT_EQ(Second.asked(), 2u);
  EXPECT_EQ(C.Profile, "f:9:1\n 1: 9 g:5\n");
}

TEST(Extensions, AggregateInitialisersKeepTheirMeaning) {
  EXPECT_EQ(structsWithMovedFields(), std::vector<std::string>());
}

} // namespace
