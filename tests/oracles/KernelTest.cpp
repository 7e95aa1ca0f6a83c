// waits and sched-groups on stored kernels, and what --explain tells a kernel's
// author.
#include "BuildConfig.h"
#include "formats/mir/MIRText.h"
#include "oracles/amdgpu/waits/WrongWaits.h"
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;
using waits::WrongWait;
using Kinds = std::vector<WrongWait::KindType>;

/// What is wrong with the waits in \p Body, as if the pass had placed them all.
Kinds review(StringRef Body, StringRef Processor = "gfx900") {
  std::string After =
                  cat("name: f\nisEntryFunction: true\nbody:\nbb.0:\n", Body),
              Before;
  for (StringRef Line : llvm::split(After, '\n'))
    if (!Line.starts_with("S_WAIT"))
      Before += cat(Line, "\n");
  Job J{Job::Compile, Job::Plain, {""}};
  J.Flags = {cat("-mcpu=", Processor)};
  Subtarget Chip = Subtargets(J, MISCOUNT_RELEASE).of("f");
  auto Old = mir::readFunctions(Before), New = mir::readFunctions(After);
  Kinds Found;
  for (const WrongWait &Wait : waits::reviewWaits({Old[0], New[0], Chip}).Wrong)
    Found.push_back(Wait.Kind);
  return Found;
}

constexpr unsigned NoVectorLoads = 0xF70, NoSharedLoads = 0xC07F;

TEST(Waits, LoadsInOrderNeedOneCount) {
  auto WithCount = [](unsigned Count) {
    return review(cat("$vgpr0 = GLOBAL_LOAD_DWORD $vgpr4_vgpr5, 0, 0\n"
                      "$vgpr1 = GLOBAL_LOAD_DWORD $vgpr4_vgpr5, 4, 0\n"
                      "S_WAITCNT ",
                      NoVectorLoads + Count,
                      "\n"
                      "$vgpr2 = V_MOV_B32_e32 $vgpr0\n"));
  };
  EXPECT_EQ(WithCount(0), Kinds{WrongWait::TooStrict});
  EXPECT_EQ(WithCount(1), Kinds{});
  EXPECT_EQ(WithCount(2), Kinds{WrongWait::TooWeak});
}

TEST(Waits, ScalarLoadsReturnOutOfOrder) {
  auto Review = [](StringRef First, unsigned Count, StringRef Used) {
    return review(cat(First,
                      "\n$vgpr1 = DS_READ_B32 $vgpr4, 0, 0\n"
                      "$sgpr1 = S_LOAD_DWORD_IMM $sgpr4_sgpr5, 4, 0\n"
                      "S_WAITCNT ",
                      NoSharedLoads + (Count << 8),
                      "\n"
                      "$vgpr2 = V_MOV_B32_e32 ",
                      Used, "\n"));
  };
  StringRef Scalar = "$sgpr0 = S_LOAD_DWORD_IMM $sgpr4_sgpr5, 0, 0",
            Shared = "$vgpr0 = DS_READ_B32 $vgpr4, 0, 0";
  EXPECT_EQ(Review(Scalar, 0, "$sgpr0"), Kinds{});
  EXPECT_EQ(Review(Scalar, 1, "$sgpr0"), Kinds{WrongWait::TooWeak});
  EXPECT_EQ(Review(Shared, 0, "$vgpr0"), Kinds{WrongWait::Cautious});
  EXPECT_EQ(Review(Shared, 1, "$vgpr0"), Kinds{});
  EXPECT_EQ(Review(Shared, 2, "$vgpr0"), Kinds{WrongWait::TooWeak});
}

TEST(Waits, AFullCounterHasLetTheOldestLoadReturn) {
  auto After = [](unsigned Later) {
    std::string Body = "$vgpr0 = DS_READ_B32 $vgpr99, 0, 0\n";
    for (unsigned Number = 1; Number <= Later; ++Number)
      Body += cat("$vgpr", Number, " = DS_READ_B32 $vgpr99, 0, 0\n");
    return review(Body + "$vgpr98 = V_MOV_B32_e32 $vgpr0\n");
  };
  EXPECT_EQ(After(14), Kinds{WrongWait::TooWeak});
  EXPECT_EQ(After(15), Kinds{});
}

TEST(Waits, ALoadOfTheTurnBeforeIsInFlight) {
  auto WithWait = [](StringRef Wait) {
    return review(cat("successors: %bb.0\n", Wait,
                      "$vgpr2 = V_MOV_B32_e32 $vgpr0\n"
                      "$vgpr0 = GLOBAL_LOAD_DWORD $vgpr4_vgpr5, 0, 0\n"
                      "S_BRANCH %bb.0\n"),
                  "gfx1200");
  };
  EXPECT_EQ(WithWait("S_WAIT_LOADCNT 0\n"), Kinds{});
  EXPECT_EQ(WithWait("").front(), WrongWait::TooWeak);
}

Answer checkBug(StringRef Name, StringRef Processor, Strings Options) {
  Options.insert(Options.begin(),
                 {"check", sourcePath(cat("corpus/bugs/", Name, "/input.ll")),
                  "--json", cat("--llvm-flag=-mcpu=", Processor)});
  return miscountSays(Options);
}

TEST(Kernels, TheToolsAloneShowWrongWaitsAndGroups) {
  REQUIRE_RELEASE(16);
  EXPECT_EQ(checkBug("lds-load-taken-for-valu", "gfx1030",
                     {"--llvm", "16", "--oracle", "sched-groups"})
                .signatures(),
            Strings{"sched-groups/wrong-kind/load-to-lds"});
  EXPECT_EQ(checkBug("lds-load-taken-for-flat", "gfx90a", {"--llvm", "16"})
                .signatures(),
            Strings{"waits/too-strict/load-to-lds"});
  EXPECT_EQ(
      checkBug("lds-load-taken-for-valu", "gfx1030", {"--llvm", StockTools})
          .signatures(),
      Strings{});
}

TEST(Kernels, AFindingNamesItsKernelAndProcessor) {
  EXPECT_NE(checkBug("writeback-not-awaited", "gfx942", {})
                .Out.find("kernel for gfx942"),
            std::string::npos);
}

TEST(Explain, TakesASourceAndEachOfItsProcessors) {
  json::Object Fields =
      miscountSays({"check", sourcePath("bench/programs/attention.hip"),
                    "--explain", "--json", "--", "-O3", "-nogpulib",
                    "-nogpuinc", "--offload-arch=gfx90a",
                    "--offload-arch=gfx942"})
          .json();
  const json::Array &Kernels = *Fields.getArray("functions");
  ASSERT_EQ(Kernels.size(), 2u);
  const json::Object &Last = *Kernels[1].getAsObject();
  EXPECT_EQ(Last.getString("processor"), "gfx942");
  EXPECT_TRUE(Last.getString("kernel")->starts_with("void attention<"));
  EXPECT_EQ(Last.getString("limited_by"), "VGPRs");
  for (StringRef Key : {"spills", "hints"})
    ASSERT_FALSE(Last.getArray(Key)->empty()) << Key.str();
  EXPECT_TRUE(Last.getArray("spills")
                  ->back()
                  .getAsObject()
                  ->getString("source")
                  ->contains("attention.hip:"));
}

TEST(Explain, FindsNothingOnceTheManualsAdviceIsTaken) {
  std::string Source =
      must(readFile(sourcePath("bench/programs/attention.hip")));
  for (auto [From, To] : {std::pair<StringRef, StringRef>{"eu(4)", "eu(3)"},
                          {"0x100, 32", "0x400,2"},
                          {"0x400, 2", "0x100, 16"}})
    Source = llvm::join(llvm::split(Source, From), To);
  ScratchFolder Folder;
  must(writeFile(Folder / "a.hip", Source));
  json::Object Fields =
      miscountSays({"check", Folder / "a.hip", "--explain", "--json", "--",
                    "-O3", "-nogpulib", "-nogpuinc", "--offload-arch=gfx942"})
          .json();
  const json::Object &Kernel =
      *(*Fields.getArray("functions"))[0].getAsObject();
  EXPECT_EQ(Kernel.getInteger("occupancy"), 3);
  for (StringRef Key : {"spills", "hints"})
    EXPECT_TRUE(Kernel.getArray(Key)->empty()) << Key.str();
}

TEST(Explain, ShowsWhatHasChangedSinceTheBaseline) {
  REQUIRE_RELEASE(19);
  json::Object Fields = checkBug("lds-load-taken-for-valu", "gfx1030",
                                 {"--explain", "--baseline", "19"})
                            .json();
  const json::Object &Changes =
      *(*Fields.getArray("functions"))[0].getAsObject()->getObject("changes");
  EXPECT_EQ(*Changes.get("missing_groups"),
            json::Value(json::Object{{"baseline", 1}, {"now", 0}}));
}

} // namespace
