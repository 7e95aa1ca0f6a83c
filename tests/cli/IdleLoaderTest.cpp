// A loader that annotated nothing has not been checked.
#include "tests/cli/Program.h"

using namespace miscount;
using namespace miscount::test;

namespace {

class IdleLoader : public ProgramTest {
protected:
  void expectIdle(StringRef Cause) const {
    Answer Reply = check();
    expectEnding(Reply, 2, Cause);
    expectEnding(Reply, 2, "0 annotated, 0 checked");
    EXPECT_FALSE(StringRef(Reply.Out).contains("true-counts          holds"));
  }
};

TEST_F(IdleLoader, ABusyOneSaysHowFarItCame) {
  Module += "define void @unprofiled() {\n  ret void\n}\n";
  expectEnding(check(), 0, "2 defined, 1 matched, 1 annotated, 1 checked");
  json::Object Reply = check({"--json"}).json();
  EXPECT_EQ(
      Reply.getArray("inputs")->front().getAsObject()->getInteger("annotated"),
      1);
}

TEST_F(IdleLoader, WithoutTheAttribute) {
  replace(Module, "\"use-sample-profile\"", "");
  expectIdle("has the attribute \"use-sample-profile\"");
}

TEST_F(IdleLoader, WithoutDebugInfo) {
  Module = "define void @f() \"use-sample-profile\" {\n  ret void\n}\n";
  expectIdle("has debug info");
}

TEST_F(IdleLoader, WithAnotherProgramsProfile) {
  replace(Counts, "f:", "other:");
  expectIdle("another program's");
}

TEST_F(IdleLoader, WithAProfileWithoutSamples) {
  Counts = "f:0:0\n";
  expectIdle("no samples");
  Counts = "# Nothing was sampled.\n";
  EXPECT_EQ(check().Status, 2);
  Counts = "\n";
  expectEnding(check(), 2, "is empty");
}

TEST_F(IdleLoader, IsNoErrorBesideABusyOne) {
  std::string Other = file("b.ll", "define void @h() {\n  ret void\n}\n");
  expectEnding(check({Other}), 0, "none is annotated");
}

TEST_F(IdleLoader, IsNoPassForBisectOrDiff) {
  std::string IR = file("a.ll", Module),
              Foreign = file("a.prof", "other:1:1\n 1: 1\n");
  expectEnding(miscountSays({"bisect", IR, "--profile", Foreign}, Stock), 125,
               "another program's");
  expectEnding(miscountSays({"diff", IR, "--profile", Foreign}, Stock), 2,
               "another program's");
}

TEST_F(IdleLoader, ANamedOracleHasToApply) {
  expectEnding(check({"--oracle", "flow", "--oracle", "probe-identity"}), 2,
               "probe-identity never applied: the module has no probes");
  expectEnding(check({"--oracle", "flow", "--oracle", "cluster-bytes"}), 2,
               "cluster-bytes never applied");
}

} // namespace
