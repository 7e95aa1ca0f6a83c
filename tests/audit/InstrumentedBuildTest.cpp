// check and reduce with instrumented profiles, and after the link.
#include "tests/audit/TrainedProgram.h"

using namespace miscount;
using namespace miscount::test;

namespace {

class InstrumentedBuild : public TrainedProgram {
protected:
  Answer checkBuild(StringRef More = "") const {
    return shell(cat(
        "make -s compile_commands.json && $miscount check -p . --fail-on new ",
        More));
  }
};

TEST_F(InstrumentedBuild, BothKindsOfInstrumentationAreChecked) {
  for (StringRef Generate :
       {"-fprofile-generate", "-fprofile-instr-generate"}) {
    ASSERT_EQ(shell("rm -f *.o program").Status, 0);
    train("", Generate);
    Answer Said = checkBuild("--json");
    EXPECT_EQ(Said.Status, 0) << Said.Errors;
    EXPECT_EQ(Said.json().getNumber("annotated_share"), 1) << Said.Out;
    EXPECT_GT(Said.json().getNumber("checked_share"), 0.4) << Said.Out;
  }
}

TEST_F(InstrumentedBuild, TheContextSensitiveRoundIsChecked) {
  train("-fcs-profile-generate");
  ASSERT_EQ(
      shell("make && LLVM_PROFILE_FILE=cs.profraw ./program && make clean "
            "&& llvm-profdata merge cs.profraw a.profdata -o both.profdata")
          .Status,
      0);
  file("flags.mk", "FLAGS = -fprofile-use=both.profdata");
  expectEnding(checkBuild(), 0, "2 checked");
}

TEST_F(InstrumentedBuild, APluginsMistakeIsFoundAndReduced) {
  train("-fpass-plugin=" MISCOUNT_PLUGIN);
  Answer Said = checkBuild("--json --out out");
  EXPECT_EQ(Said.Status, 1) << Said.Errors;
  expectEnding(
      shell(cat("$miscount reduce --trust --no-bisect --out reduced ",
                firstFinding(Said).getString("saved").value_or("none"))),
      1, "reduced");
}

TEST_F(InstrumentedBuild, ADiscardedProfileIsReported) {
  train("-w");
  replace(Library, "  if (I % 10",
          "  if (I == 3) return seldom();\n  if (I % 10");
  file("größe.cpp", Library);
  Answer Said = checkBuild();
  expectEnding(Said, 0, "The profile of 1 function was discarded");
  expectEnding(Said, 0, "step(int)");
}

TEST_F(InstrumentedBuild, TheLinkersPipelineIsCheckedWithItsOptions) {
  for (auto [Link, Pipeline] :
       {std::pair("-flto=thin", "as thinlto<O2>"), {"-flto", "as lto<O2>"}}) {
    ASSERT_EQ(shell("rm -f *.o program").Status, 0);
    train(Link);
    expectEnding(checkBuild(), 0, Pipeline);
  }
  // Only ThinLTO's back ends reach the point where this plugin runs.
  ASSERT_EQ(shell("make clean").Status, 0);
  train("-flto=thin -Wl,--load-pass-plugin=" MISCOUNT_PLUGIN " -w");
  expectEnding(checkBuild(), 1, "swap-weights");
}

TEST_F(InstrumentedBuild, AStepThatIsNotCheckedIsNamed) {
  train("-flto=thin");
  expectEnding(checkBuild("main.cpp"), 0,
               "The step after the link was not checked");
}

TEST_F(InstrumentedBuild, OneFileTakesTheProfile) {
  train();
  expectEnding(
      shell(
          "$miscount check main.cpp --profile a.profdata --fail-on new -- -O2"),
      0, "1 checked");
  ASSERT_EQ(
      shell("llvm-profdata merge --text a.profdata -o a.proftext && clang++ "
            "-O2 -Xclang -disable-llvm-passes -S -emit-llvm main.cpp")
          .Status,
      0);
  for (StringRef Profile : {"a.profdata", "a.proftext"})
    expectEnding(
        shell(cat("$miscount check main.ll --passes 'default<O2>' --profile ",
                  Profile)),
        0, "counts-conserved     holds");
}

} // namespace
