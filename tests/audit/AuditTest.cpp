// audit on a user's own build and workload.
#include "tests/audit/TrainedProgram.h"

using namespace miscount;
using namespace miscount::test;

namespace {

class Audit : public TrainedProgram {
protected:
  Answer audit(StringRef More = "--no-prices") const {
    return shell(cat("$miscount audit --build make --run ./program ", More));
  }
  /// Expects the files that the user's own build makes.
  void expectUsualTree() const {
    Answer Compared = shell("make -q && cksum program *.o >after && make -s "
                            "clean program && cksum program *.o | cmp - after");
    EXPECT_EQ(Compared.Status, 0) << Compared.Out << Compared.Errors;
  }

  const std::string Spoiled = "-fpass-plugin=" MISCOUNT_PLUGIN;
};

TEST_F(Audit, TrueWeightsScoreNothingAndTheTreeIsLeftAsUsual) {
  train();
  // Objects that are up to date have to be compiled again.
  ASSERT_EQ(shell("make").Status, 0);
  Answer Said = audit("--no-prices --json");
  EXPECT_EQ(Said.Status, 0) << Said.Errors;
  EXPECT_EQ(Said.json().getNumber("score"), 0);
  EXPECT_EQ(Said.json().getInteger("executed_branches"), 20001);
  expectUsualTree();
}

TEST_F(Audit, APluginThatSpoilsABranchIsNamedFirstWithItsLine) {
  Main = "void step(int);\nint main() {\n#pragma unroll\n"
         "  for (int I = 0; I < 50; ++I) step(I);\n}\n";
  train(Spoiled);
  Answer Said = audit("--json --out out");
  EXPECT_EQ(Said.Status, 1) << Said.Errors;
  json::Object First = firstFinding(Said);
  EXPECT_EQ(First.getString("class"), "bug") << Said.Out;
  EXPECT_EQ(First.getString("pass"), "swap-weights");
  EXPECT_EQ(First.getString("file"), "größe.cpp");
  EXPECT_EQ(First.getInteger("line"), 4);
  // The usual way takes a jump in 45 calls, and the other would in five.
  EXPECT_GE(First.getInteger("cost"), 35);
  expectUsualTree();

  EXPECT_EQ(shell("$miscount report out").Status, 1);
  std::string Page = must(readFile(Folder / "out/report.html"));
  EXPECT_TRUE(StringRef(Page).contains("größe.cpp:4"));
  EXPECT_TRUE(StringRef(Page).contains("Taken branches are not time"));
  EXPECT_TRUE(StringRef(must(readFile(Folder / "out/junit.xml")))
                  .contains("failures=\"1\""));
  expectEnding(shell(cat("$miscount reduce --trust --no-bisect --out reduced ",
                         First.getString("saved").value_or("nothing"))),
               1, "reduced");
}

TEST_F(Audit, WhatTheBaselineHasTooIsNotNew) {
  train(Spoiled);
  EXPECT_EQ(audit("--no-prices --out before").Status, 1);
  expectEnding(audit("--no-prices --baseline before --fail-on new"), 0,
               "on the baseline 100.0% do");
  expectEnding(audit(cat("--no-prices --fail-on new --baseline ", Stock)), 1,
               "on the baseline 0.0% do");
}

TEST_F(Audit, CountsThreadsForksExceptionsLibrariesAndEachRun) {
  Main = R"(#include <sys/wait.h>
#include <thread>
#include <unistd.h>
void step(int);
template <int N> void steps() { step(N); if constexpr (N > 1) steps<N - 1>(); }
int main() {
  std::thread A(steps<10>), B(steps<10>);
  A.join(), B.join();
  try { steps<10>(); throw 1; } catch (int) { steps<10>(); }
  if (!fork()) { steps<10>(); _exit(0); }
  wait(nullptr);
}
)";
  replace(Makefile, "program: main.o größe.o",
          "lib.so: größe.o\n\tclang++ $(FLAGS) -shared $^ -o $@\n"
          ".DEFAULT_GOAL = program\nprogram: main.o $(CURDIR)/lib.so");
  replace(Makefile, "lib.so: ", "$(CURDIR)/lib.so: ");
  train(Spoiled);
  Answer Said = audit("--no-prices --json --run ./program");
  int64_t Runs = 0;
  json::Object First = firstFinding(Said);
  for (const json::Value &Place : *First.getArray("places"))
    if (Place.getAsObject()->getString("name") == "step(int)")
      Runs += *Place.getAsObject()->getInteger("runs");
  EXPECT_EQ(Runs, 100) << Said.Out << Said.Errors;
}

TEST_F(Audit, LooksPastTheLink) {
  for (StringRef Link : {"-flto=thin", "-flto"}) {
    ASSERT_EQ(shell("rm -f *.o program").Status, 0);
    train(Link);
    Answer Said = audit("--no-prices --json");
    EXPECT_EQ(Said.Status, 0) << Said.Errors;
    EXPECT_EQ(Said.json().getInteger("executed_branches"), 20001) << Said.Out;
  }
}

TEST_F(Audit, AFailureIsNamedAndLeavesTheTreeAsUsual) {
  train();
  expectEnding(audit("--run 'echo no input >&2; exit 3'"), 2,
               "ends with status 3: echo no input >&2; exit 3\nno input");
  expectUsualTree();
  expectEnding(shell("$miscount audit --build true --run true"), 2,
               "the build ran no clang");
  EXPECT_EQ(shell("make -q").Status, 0);
  expectEnding(shell("$miscount audit --build make --run true"), 2,
               "the workload ran none of the code");
  file("flags.mk", "");
  expectEnding(audit(), 2, "no function that ran has a profile");
}

TEST_F(Audit, CtrlCLeavesTheTreeAsUsual) {
  train();
  expectEnding(audit("--run 'kill -INT $PPID; sleep 100'"), 2, "interrupted");
  expectUsualTree();
}

TEST_F(Audit, SaysWhatIsLeftIfTheLastBuildFails) {
  train();
  expectEnding(audit("--no-prices --run 'echo broken >>Makefile'"), 2,
               "3 files still hold the audit's code");
}

} // namespace
