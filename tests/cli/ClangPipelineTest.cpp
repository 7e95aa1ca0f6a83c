// What check runs for a compile command leaves the IR that clang leaves.

#include "cases/Harmless.h"
#include "cli/build/BuildCases.h"
#include "cli/build/ClangDriver.h"
#include "harness/Pipelines.h"
#include "tests/cli/Program.h"
#include "llvm/Support/MD5.h"

using namespace miscount;
using namespace miscount::test;

namespace {

/// Each function is changed by one of the passes that clang's flags tune.
constexpr StringRef Source = R"(void g(int);
void threaded(int c) {
  if (c) g(1); else g(2);
  g(3);
  if (c) g(4); else g(5);
}
int vectorised(int *a, int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i) sum += a[i];
  return sum;
}
void packed(int *restrict a, int *restrict b) {
  a[0] += b[0]; a[1] += b[1]; a[2] += b[2]; a[3] += b[3];
}
void unrolled(void) {
  int i = 0;
again:
  g(i);
  if (++i < 3) goto again;
}
void one(int c) { g(c); g(7); g(c); }
void same(int c) { g(c); g(7); g(c); }
void split(int c) {
  if (c) { g(8); g(9); g(10); g(11); __builtin_trap(); }
}
void deferred(int c) { g(c); g(1); g(2); g(3); g(4); g(5); }
static void middle(int c) { deferred(c); g(6); g(7); g(8); g(9); g(c); g(c); }
void outer(int c) { middle(c); }
void other(int c) { middle(c + 1); }
)";

class ClangPipeline : public ProgramTest,
                      public testing::WithParamInterface<std::string> {
protected:
  FrontendJob jobOf(StringRef Flags) const {
    CompileCommand Command{Folder / "a.c",
                           Folder.path(),
                           {On.LLVM->ToolFolder + "/clang", "-c", "a.c",
                            "--target=x86_64-linux", "-gline-tables-only"}};
    for (StringRef Flag : llvm::split(Flags, ' '))
      Command.Words.push_back(Flag.str());
    return must(frontendJobsOf(Command)).at(0);
  }

  std::string probeProfile() const {
    std::string Probed =
        must(jobOf("-O1 -fpseudo-probe-for-profiling").emitIR(true));
    return cat("threaded:500:100\n 1: 100\n 2: 70\n 3: 30\n 4: 100\n 5: 70\n"
               " 6: 30\n 7: 100\n !CFGChecksum: ",
               ir::Module(Probed)
                   .probeDescriptors()
                   .at(llvm::MD5Hash("threaded"))
                   .Checksum,
               "\n");
  }

  /// Without the names of values, and without what clang adds for the linker.
  std::string comparable(StringRef Text) const {
    Job J{Job::Optimize, Job::Plain, {""}};
    for (StringRef Line : llvm::split(Text, '\n'))
      // These numbers come from a counter that printed IR does not keep.
      if (Line.contains(", atomGroup: "))
        J.Modules[0] += cat(Line.split(", atomGroup: ").first, ")\n");
      else if (!Line.starts_with("^") &&
               !Line.starts_with("!llvm.module.flags"))
        J.Modules[0] += cat(Line, "\n");
    J.Modules[0] += "!llvm.module.flags = !{!99999}\n"
                    "!99999 = !{i32 2, !\"Debug Info Version\", i32 3}\n";
    J.Passes = "strip-nondebug";
    Observation Stripped = makeIsolatedHarness()->run(J);
    EXPECT_TRUE(Stripped.finished()) << Stripped.Log;
    return Stripped.Output;
  }

  void expectSameAsClang(StringRef Flags) {
    SCOPED_TRACE(Flags.str());
    FrontendJob Frontend = jobOf(Flags);
    Unit Work{Frontend.source(), Frontend, Frontend.profile(), "", &On};
    std::string Bytes =
        Work.Profile.empty() ? "" : must(readFile(Work.Profile));
    Work.ProfileBytes = &Bytes;
    Work.EarlyPasses = passesBeforeLoader(Frontend, *On.LLVM);
    std::string Theirs = comparable(must(Frontend.emitIR(true)));

    Input File = must(casesOf(Work, Options(), *On.LLVM));
    llvm::erase_if(File.Cases,
                   [](const Case &C) { return !hasWholePipeline(C.Passes); });
    ASSERT_FALSE(File.Cases.empty());
    Session S(*On.LLVM);
    for (const Case &C : File.Cases) {
      SCOPED_TRACE(nameOf(C.Kind).str());
      EXPECT_EQ(firstUnvettedPart(C), "");
      const miscount::Run &Last = runTarget(C, S);
      ASSERT_TRUE(Last.finished()) << Last.Seen.Log;
      EXPECT_EQ(comparable(Last.Asked.Tool == Job::Compile
                               ? Last.Asked.Modules[0]
                               : Last.Seen.Output),
                Theirs);
    }
  }

  Compiler On;
};

TEST_P(ClangPipeline, LeavesTheSameIR) {
  if (GetParam() == "19") {
    REQUIRE_RELEASE(19);
  }
  On.LLVM = must(openHarness(GetParam()));
  file("a.c", Source);
  file("lines.prof",
       "threaded:500:100\n 1: 100\n 1.2: 70\n 1.4: 30\n 2: 100\n 3: 100\n");
  file("probes.prof", probeProfile());

  constexpr StringRef Lines = " -fprofile-sample-use=lines.prof",
                      Probes = " -fpseudo-probe-for-profiling";
  for (StringRef Build :
       {"-O1", "-O2", "-O3", "-Os", "-O2 -flto=thin", "-O2 -flto",
        "-O2 -fdebug-info-for-profiling -mllvm -enable-fs-discriminator"})
    for (const std::string &Kind :
         {Lines.str(), Probes.str(),
          cat(Probes, " -fprofile-sample-use=probes.prof")})
      expectSameAsClang(cat(Build, Kind));
  expectSameAsClang(cat("-O0 -fdebug-info-for-profiling", Probes));
  for (StringRef Tuning :
       {"-O2 -fno-unroll-loops", "-O2 -fno-vectorize", "-O2 -fno-slp-vectorize",
        "-O1 -funroll-loops", "-Oz -fno-slp-vectorize",
        "-O2 -Xclang -fmerge-functions", "-O2 -mllvm -hot-cold-split",
        "-O2 -flto -funified-lto"})
    expectSameAsClang(cat(Tuning, Lines));
}

INSTANTIATE_TEST_SUITE_P(, ClangPipeline, testing::Values("", StockTools, "19"),
                         [](const auto &Info) {
                           return Info.param.empty()   ? "Linked"
                                  : Info.param == "19" ? "On19"
                                                       : "Tools";
                         });

} // namespace
