// A user's own LLVM, from its first use on.
#include "cases/TargetDefinition.h"
#include "formats/ir/IRSource.h"
#include "harness/Parts.h"
#include "harness/tools/Script.h"
#include "tests/cli/Mishaps.h"
#include "llvm/Support/FileSystem.h"

using namespace miscount;
using namespace miscount::test;

namespace {

/// The stock LLVM, laid out as a build tree that a test may change.
class OwnTree : public testing::Test {
protected:
  void SetUp() override {
    Real = must(openHarness(StockTools))->ToolFolder;
    must(writeFile(Tree + "/lib/libLLVMOwn.a", "1"));
    llvm::sys::fs::create_directories(Tree + "/bin");
    for (StringRef Tool : {"/opt", "/llc", "/llvm-profdata"})
      llvm::sys::fs::create_link(Real + Tool, Tree + "/bin" + Tool);
  }

  void configure(StringRef Changes) {
    must(writeFile(Tree + "/lib/cmake/llvm/LLVMConfig.cmake",
                   cat("include(", Real,
                       "/../lib/cmake/llvm/LLVMConfig.cmake)\n", Changes)));
  }

  void makeItACopy() {
    must(writeFile(
        Tree + "/CMakeCache.txt",
        cat("CMAKE_CACHEFILE_DIR:INTERNAL=", Folder / "original", "\n")));
  }

  Answer run(StringRef Arguments) {
    return shellSays(cat("MISCOUNT_CACHE=", shellQuote(Folder / "the cache"),
                         " $miscount ", Arguments, " --llvm ",
                         shellQuote(Tree)));
  }
  Answer checkKernel() {
    return run(
        cat("check --llvm-flag=-mcpu=gfx900 ",
            shellQuote(sourcePath("corpus/regressions/mixed-widths.ll"))));
  }
  static bool builds(const Answer &Reply) {
    return StringRef(Reply.Errors).contains("building the runner");
  }

  ScratchFolder Folder;
  std::string Tree = Folder / "my llvm", Real;
};

TEST_F(OwnTree, WhatDoesNotBuildIsLeftOut) {
  must(writeFile(Tree + "/include/llvm/CodeGen/MachineScheduler.h",
                 "#error it has moved\n"));
  // It is a copy too, so its package names a header that is no longer there.
  makeItACopy();
  configure(cat("list(PREPEND LLVM_INCLUDE_DIRS \"", Folder / "original",
                "/include\")\n",
                "list(REMOVE_ITEM LLVM_TARGETS_TO_BUILD AArch64)\n"));
  Answer First = run("doctor");
  EXPECT_TRUE(builds(First)) << First.Errors;
  for (StringRef Text :
       {"through its runner", "Without the AArch64 back end",
        "SchedulerWatcher.cpp does not compile: error: it has moved"})
    expectEnding(First, 0, Text);

  Answer Kernel = checkKernel();
  EXPECT_FALSE(builds(Kernel));
  expectEnding(Kernel, 2,
               "Cannot apply: cluster-bytes, cluster-members, schedule-order, "
               "memory-operands");
  expectEnding(run("fuzz mir-loader --cases 30 --no-corpus --oracle "
                   "probe-discriminator --out " +
                   shellQuote(Folder / "out")),
               0, "applied: probe-discriminator");

  must(writeFile(Tree + "/include/llvm/CodeGen/MachineScheduler.h",
                 "#include_next \"llvm/CodeGen/MachineScheduler.h\"\n"));
  must(writeFile(Tree + "/lib/libLLVMOwn.a", "22"));
  Kernel = checkKernel();
  EXPECT_TRUE(builds(Kernel));
  expectEnding(Kernel, 0, "schedule-order       holds");
}

TEST_F(OwnTree, WithoutARunnerTheToolsRunAndTheOutputSaysSo) {
  expectEnding(checkKernel(), 2,
               "only this LLVM's tools are used, as it has no lib/cmake/llvm");

  configure("message(FATAL_ERROR broken)\n");
  Answer First = checkKernel(), Second = checkKernel();
  EXPECT_TRUE(builds(First));
  EXPECT_FALSE(builds(Second)) << "the failure is remembered";
  expectEnding(Second, 2, "its runner does not build");
  EXPECT_TRUE(builds(run("doctor")));
}

TEST_F(OwnTree, ACopyGetsNoRunnerFromHeadersThatHaveChangedSince) {
  makeItACopy();
  must(writeFile(Folder / "source/llvm/Changed.h", ""));
  configure(cat("set(LLVM_MAIN_INCLUDE_DIR \"", Folder / "source", "\")\n"));
  expectEnding(checkKernel(), 2, "Changed.h has changed since");
}

TEST(FewBackEnds, ProgramsAreGeneratedForTheOneThatIsThere) {
  for (bool HasX86 : {true, false}) {
    Capabilities Caps;
    Caps.X86 = HasX86;
    Caps.AArch64 = !HasX86;
    for (uint64_t Seed = 1; Seed <= 40; ++Seed) {
      Random Rng(Seed);
      const TargetDefinition &Probes = definitionOf(Target::Probes);
      EXPECT_TRUE(
          ir::tripleOf(
              Probes.Lower(Probes.Generate(Rng), Caps).Partial.Modules[0])
              .value_or("")
              .starts_with(HasX86 ? "x86_64" : "aarch64"));
    }
  }
}

TEST(FewBackEnds, ATargetThatNeedsAnotherIsLeftOut) {
  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  auto Runnable = [&] {
    std::vector<StringRef> Names;
    for (Target T : AllTargets)
      if (definitionOf(T).Obstacle(LLVM->capabilities()).empty())
        Names.push_back(nameOf(T));
    return llvm::join(Names, " ");
  };
  LLVM->MissingParts = {{Part::AMDGPU}, {Part::AArch64}, {Part::ThinLinker}};
  EXPECT_EQ(Runnable(),
            "ir-loader mir-loader probes profile-io passes codegen training");
  LLVM->MissingParts = {{Part::X86}, {Part::AArch64}};
  EXPECT_EQ(Runnable(), "ir-loader profile-io amdgpu-sched passes");
}

TEST(OtherRelease, IsGuidedByTheCoverageOfTheLinkedLLVM) {
  REQUIRE_RELEASE(16);
  for (StringRef Release : {std::string("16"), Stock}) {
    ScratchFolder Out;
    Answer Reply = miscountSays({"fuzz", "profile-io", "--cases", "70",
                                 "--oracle", "determinism", "--seed", "1",
                                 "--json", "--out", Out.path()},
                                Release);
    json::Object Fields = Reply.json();
    EXPECT_EQ(Fields["runner"], Release == Stock);
    EXPECT_GT(Fields.getObject("targets")
                  ->getObject("profile-io")
                  ->getInteger("coverage"),
              1000)
        << Release.str();
  }
}

TEST(OtherRelease, TakesAnOptionThatNoListShows) {
  expectEnding(
      miscountSays({"check", sourcePath("corpus/regressions/mixed-widths.ll"),
                    "--oracle=crash",
                    "--llvm-flag=-skip-partial-inlining-cost-analysis"},
                   StockTools),
      0, "holds");
  expectEnding(
      miscountSays({"check", sourcePath("corpus/regressions/mixed-widths.ll"),
                    "--llvm-flag=-no-such-option"},
                   StockTools),
      2, "has no option");
}

} // namespace
