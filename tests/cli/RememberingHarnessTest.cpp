#include "cli/check/RememberingHarness.h"
#include "tests/cli/Mishaps.h"

using namespace miscount;
using namespace miscount::test;

namespace {

TEST(RememberingHarness, RunsAgainOnlyWhatFailedOrIsMeantAsARepeat) {
  ScratchFolder Folder;
  WrappedLLVM Counted("opt", cat("echo >> '", Folder / "runs", "'"));
  std::unique_ptr<Harness> Real = must(openHarness(Counted.path()));
  RememberingHarness LLVM(*Real);
  auto RunsOf = [&](const Job &J) {
    must(writeFile(Folder / "runs", ""));
    Observation First = LLVM.run(J), Second = LLVM.run(J);
    EXPECT_EQ(First.Ending, Second.Ending);
    EXPECT_EQ(First.Output, Second.Output);
    return must(readFile(Folder / "runs")).size();
  };

  Job Parse{Job::Optimize, Job::Plain, {"declare void @f()\n"}};
  EXPECT_EQ(RunsOf(Parse), 1u);
  EXPECT_EQ(RunsOf(Parse), 0u);
  ++Parse.Attempt;
  EXPECT_EQ(RunsOf(Parse), 1u);
  LLVM.forget();
  EXPECT_EQ(RunsOf(Parse), 1u);
  Parse.Modules = {"nonsense"};
  EXPECT_GE(RunsOf(Parse), 2u);
}

} // namespace
