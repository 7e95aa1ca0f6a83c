// The line of LLVM's source that a finding is shown at.
#include "cli/account/Suspects.h"
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

/// The file of the place, and the text of its line.
std::string placeOf(StringRef Oracle, StringRef Rule, StringRef Place,
                    StringRef Actual = "") {
  Finding Found{Finding::Bug, Rule.str(), Place.str(),
                explain("a run", "an end", Actual)};
  Found.Oracle = Oracle;
  auto [File, Line] = placeInSource(Found, {}, *makeIsolatedHarness());
  if (!Line)
    return "";
  std::string Text = must(readFile(MISCOUNT_LLVM_SOURCE "/../" + File));
  return cat(File, ": ", *std::next(llvm::split(Text, '\n').begin(), Line - 1));
}

TEST(Suspects, AreFoundInTheSource) {
  if (StringRef(MISCOUNT_LLVM_SOURCE).empty())
    GTEST_SKIP() << "this build has no source of LLVM";
  auto Expect = [](StringRef Place, StringRef File, StringRef Text) {
    EXPECT_TRUE(Place.starts_with(File) && Place.contains(Text)) << Place.str();
  };
  Expect(placeOf("schedule-order", "crossed-boundary", ""),
         "llvm/lib/Target/AMDGPU/SIInstrInfo.cpp", "::isSchedulingBoundary(");
  Expect(placeOf("weights-scale", "ratio", "loop-unroll/new-branch"),
         "llvm/lib/Transforms/Scalar/LoopUnrollPass.cpp",
         "LoopUnrollPass::run(");
  Expect(
      placeOf("crash", "assertion", "", "SampleProfile.cpp:1: Assertion `x'"),
      "llvm/lib/Transforms/IPO/SampleProfile.cpp", "//===");
  EXPECT_EQ(placeOf("weights-scale", "ratio", "my-plugins-pass"), "");
}

} // namespace
