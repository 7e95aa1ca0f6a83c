// What LLVM does after release 22, as far as 22 lets us try it.
#include "cli/build/FrontendJob.h"
#include "tests/cli/Program.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using LaterLLVM = ProgramTest;

FrontendJob jobWith(std::vector<std::string> Arguments) {
  return {"clang", ".", std::move(Arguments)};
}

TEST_F(LaterLLVM, AKernelWithAnUnknownTripleIsNoPass) {
  for (StringRef Triple : {"amdgpu9.00-amd-amdhsa", "newgpu-amd-amdhsa"})
    expectEnding(
        miscountSays({"check", file("kernel.ll",
                                    cat("target triple = \"", Triple, "\"\n",
                                        "define amdgpu_kernel void @k() {\n"
                                        "  ret void\n}\n"))}),
        2, Triple);
}

TEST_F(LaterLLVM, ABuildsKernelIsKnownByMoreThanItsTriple) {
  EXPECT_TRUE(jobWith({"-triple", "amdgpu9.0a-amd-amdpal"}).isForAMDGPU());
  EXPECT_TRUE(jobWith({"-triple", "newgpu", "-fcuda-is-device"}).isForAMDGPU());
  EXPECT_FALSE(jobWith({"-triple", "nvptx64-nvidia-cuda", "-fcuda-is-device"})
                   .isForAMDGPU());
  EXPECT_FALSE(jobWith({"-triple", "newcpu-unknown-linux"}).isForAMDGPU());
}

TEST_F(LaterLLVM, OptimisesForSizeInThePipelineOfO2) {
  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  LLVM->Major = 22;
  EXPECT_EQ(jobWith({"-Oz"}).pipeline(*LLVM), "default<Oz>");
  LLVM->Major = 23;
  EXPECT_EQ(jobWith({"-Oz"}).pipeline(*LLVM), "default<O2>");
  EXPECT_EQ(jobWith({"-Os", "-flto=thin"}).pipeline(*LLVM),
            "thinlto-pre-link<O2>");
}

TEST_F(LaterLLVM, TheSchedulerIsWatchedUnderTheNewPassManager) {
  for (StringRef LLVM : {std::string(), Stock}) {
    Answer Said =
        miscountSays({"check", sourcePath("corpus/regressions/mixed-widths.ll"),
                      "--llvm-flag=-mcpu=gfx900", "--llvm-flag=-enable-new-pm"},
                     LLVM);
    expectEnding(Said, 0, "schedule-order       holds");
    expectEnding(Said, 0, "cluster-bytes/mixed-widths");
  }
}

TEST_F(LaterLLVM, TheNewPassManagerRunsThePassesThatLlcDoes) {
  Job J{Job::Compile,
        Job::Plain,
        {must(readFile(sourcePath("corpus/regressions/mixed-widths.ll")))}};
  J.Flags = {"-mtriple=amdgcn", "-mcpu=gfx900", "-enable-new-pm",
             "-stop-after=postmisched"};
  auto CodeFrom = [&](StringRef LLVM) {
    return StringRef(must(openHarness(LLVM))->run(J).Output)
        .split("\nbody:")
        .second.str();
  };
  EXPECT_TRUE(StringRef(CodeFrom("")).contains("S_ENDPGM"));
  EXPECT_EQ(CodeFrom(""), CodeFrom(StockTools));
}

} // namespace
