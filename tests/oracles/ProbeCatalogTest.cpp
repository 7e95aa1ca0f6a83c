// Which calls probe-identity expects to have a probe.
#include "oracles/probes/ProbeCatalog.h"
#include "formats/ir/Suffixes.h"
#include "harness/Pipelines.h"
#include "tests/Support.h"
#include "tests/rules/TextFaults.h"

using namespace miscount;
using namespace miscount::test;

namespace {

/// The rules that the outlined-part case breaks after \p Passes, if its part
/// has the linkage name of the whole, as with the fix of outlined-call-probes.
std::string brokenRules(StringRef Passes, bool DropsCallProbes) {
  std::unique_ptr<Harness> LLVM = makeLinkedHarness();
  Session S(*LLVM);
  Case C = must(loadCase(sourcePath("corpus/regressions/outlined-part")));
  C.Passes = Passes.str();
  const Run &Optimised = runOptimizer(C, S);
  std::string Text = Optimised.Seen.Output;
  EXPECT_TRUE(StringRef(Text).contains("(name: \"part.1.w\""));
  changeBetween(Text, "linkageName: \"", "\"",
                [](StringRef Name) { return stemOf(Name).str(); });
  if (DropsCallProbes)
    changeNumbers(Text, "discriminator: ", [](uint64_t) { return 0; });

  ProbeCatalog Catalog(runInsertion(C, S).Probed->module(),
                       /*WasInserted=*/true);
  ProbeCatalog::Faults Reported;
  std::set<std::string> Rules;
  Catalog.compare(ir::Module(Text), Optimised.Asked, Reported,
                  [&](const Finding &Found) { Rules.insert(Found.Rule); });
  return llvm::join(Rules, " ");
}

TEST(ProbeCatalog, OnlyTheCallOfAnOutlinedPartNeedsNoProbe) {
  for (StringRef Passes : {"pseudo-probe,partial-inliner",
                           "pseudo-probe,partial-inliner,inline"}) {
    SCOPED_TRACE(Passes.str());
    EXPECT_EQ(brokenRules(Passes, /*DropsCallProbes=*/false), "");
    EXPECT_EQ(brokenRules(Passes, /*DropsCallProbes=*/true), "call-probe-lost");
  }
}

} // namespace
