// amdgpu-sched: its kernels, its oracles and `check --explain`. The
// oracles' mutants are in bench/faults/amdgpu.toml.
#include "cases/Lower.h"
#include "cases/kernel/Kernel.h"
#include "fuzzers/generators/Generator.h"
#include "harness/Complete.h"
#include "oracles/amdgpu/Clusters.h"
#include "tests/Support.h"
#include "verdicts/Replay.h"
#include "verdicts/known/KnownBugs.h"
#include <set>

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;
constexpr Target Sched = Target::AMDGPUSched;

Answer check(StringRef Name, Strings Options = {}) {
  Options.insert(Options.begin(),
                 {"check", sourcePath(cat("corpus/regressions/", Name)),
                  "--json", "--llvm-flag=-mcpu=gfx900"});
  return miscountSays(Options);
}

/// Fails the test if LLVM does not finish on \p C, unless for one of \p Bugs.
bool finishesUnlessKnown(const Case &C, Session &S, ArrayRef<KnownBug> Bugs) {
  avoidKnownBugs(Bugs, S);
  const miscount::Run &Tried = runTarget(C, S);
  // A known bug that corrupts the heap may show only while we watch.
  if (Tried.finished() || S.HasAvoided ||
      StringRef(Tried.Seen.Log).contains("while miscount watches"))
    return Tried.finished();
  OracleSettings Settings;
  Settings.Budget = Effort::Sampled;
  Evaluation Eval = must(evaluate(C, S, Settings));
  EXPECT_TRUE(llvm::any_of(Eval.findings(),
                           [&](const Finding &Found) {
                             return isDeath(Found.Oracle) &&
                                    matchKnownBug(Bugs, Found);
                           }))
      << Tried.Seen.Log
      << (Eval.findings().empty() ? "" : Eval.findings()[0].signature());
  return false;
}

TEST(Kernels, AnyBytesGiveCodeThatLLVMAcceptsAndVerifies) {
  std::unique_ptr<Harness> LLVM = makeRecoveringHarness();
  std::vector<KnownBug> Bugs = must(knownBugsOf(LLVM->Major));
  unsigned Finished = 0;
  for (uint64_t Seed = 1; Seed <= 250; ++Seed) {
    SCOPED_TRACE(cat("seed ", Seed));
    Random Rng(Seed);
    std::string Bytes = encode(generate(Sched, Rng));
    unsigned Damage = Rng.pick({3, 10, 100});
    for (char &Byte : Bytes)
      if (Rng.percent(Damage))
        Byte = Rng.next() & (Rng.percent(50) ? 0xff : 0x87);
    Session S(*LLVM);
    Case C = complete(
        lower({Sched, decode(Bytes, Sched).Root}, LLVM->capabilities()), S);
    C.Flags.set("-verify-machineinstrs");
    Finished += finishesUnlessKnown(C, S, Bugs);
  }
  EXPECT_GE(Finished, 230u);
}

class KernelsOnRelease : public testing::TestWithParam<unsigned> {};

TEST_P(KernelsOnRelease, Compile) {
  REQUIRE_RELEASE(GetParam());
  std::unique_ptr<Harness> LLVM = must(openHarness(cat(GetParam())));
  std::vector<KnownBug> Bugs = must(knownBugsOf(LLVM->Major));
  unsigned Finished = 0;
  for (uint64_t Seed = 1; Seed <= 10; ++Seed) {
    SCOPED_TRACE(cat("seed ", Seed));
    Session S(*LLVM);
    Finished += finishesUnlessKnown(generatedCase(Sched, Seed, S), S, Bugs);
  }
  EXPECT_GE(Finished, 8u);
}

INSTANTIATE_TEST_SUITE_P(, KernelsOnRelease, testing::ValuesIn(OtherReleases),
                         testing::PrintToStringParamName());

TEST(Kernels, AreNoToysAndClusterEveryFamily) {
  std::unique_ptr<Harness> LLVM = makeRecoveringHarness();
  std::vector<size_t> Sizes;
  std::set<std::pair<unsigned, bool>> Families;
  std::set<bool> Passes;
  std::vector<KnownBug> Bugs = must(knownBugsOf(LLVM->Major));
  for (uint64_t Seed = 1; Seed <= 400; ++Seed) {
    SCOPED_TRACE(cat("seed ", Seed));
    Random Rng(Seed);
    auto K = Fields::read<Kernel>(generate(Sched, Rng).Root);
    // Stores of these two spaces cluster only where several features meet.
    if (Seed % 3 == 0) {
      K.Level = Kernel::IR;
      K.Processor = 7;
      K.Options = {0};
      K.Bases[0].Space =
          Seed % 12 ? KernelBase::Image : KernelBase::TypedBuffer;
    }
    Session S(*LLVM);
    Case C =
        complete(lower({Sched, Fields::write(K)}, LLVM->capabilities()), S);
    if (!finishesUnlessKnown(C, S, Bugs))
      continue;
    const ScheduleTrace &Trace = runTarget(C, S).Seen.Schedule;
    ASSERT_FALSE(Trace.Functions.empty());
    Sizes.push_back(
        llvm::count_if(Trace.Functions[0].Instructions,
                       std::mem_fn(&ScheduledInstruction::AccessesMemory)));
    for (const ScheduledFunction &F : Trace.Functions)
      for (const ClusterStep &Step : F.Steps)
        for (const RegionEdge &Link : Step.Links) {
          Families.emplace(Step.Accesses[Link.To].Family, Step.OfLoads);
          Passes.insert(F.IsAfterAllocation);
        }
  }
  llvm::sort(Sizes);
  std::cout << "median accesses: " << Sizes[Sizes.size() / 2] << "\n";
  EXPECT_GE(Sizes[Sizes.size() / 2], 12u);
  EXPECT_EQ(Passes.size(), 2u);
  // A link shows that getMemOperandsWithOffsetWidth described its members.
  for (unsigned Family = RegionAccess::LDS; Family <= RegionAccess::Flat;
       ++Family) {
    EXPECT_TRUE(Families.count({Family, true})) << "loads of " << Family;
    EXPECT_EQ(Families.count({Family, false}) != 0,
              Family != RegionAccess::Scalar)
        << "stores of " << Family;
  }
}

TEST(ClusterMembers, HoldsWhereLLVMClustersFastByItself) {
  Kernel K{{KernelBase()}, std::vector<KernelStep>(4), Kernel::VirtualMIR};
  for (KernelStep &Step : K.Steps)
    Step.Repeats = 255;
  std::unique_ptr<Harness> LLVM = makeRecoveringHarness();
  Session S(*LLVM);
  Case C = complete(lower({Sched, Fields::write(K)}, LLVM->capabilities()), S);
  Evaluation Eval = must(evaluate(C, S, {{"cluster-members"}}));
  EXPECT_TRUE(clustersFast(runTarget(C, S).Seen.Schedule.Functions[0].Steps[0],
                           C.Flags));
  EXPECT_GT(Eval.Verdicts[0].second.decided(), 1000u);
  for (const Finding &Found : Eval.findings())
    EXPECT_EQ(Found.Kind, Finding::Notice) << Found.Message;
}

TEST(ClusterMembers, AnUnscaledStrideIsANotice) {
  Answer Result = check("stride-64.mir");
  EXPECT_EQ(Result.Status, 0) << Result.Errors;
  EXPECT_EQ(Result.signatures("notice"),
            Strings{"cluster-members/stride-64-offset"});
}

TEST(ClusterBytes, MixedWidthsAreANoticeWithOrWithoutAProcessor) {
  std::string Path = sourcePath("corpus/regressions/mixed-widths.ll");
  for (const Answer &Result :
       {check("mixed-widths.ll"), miscountSays({"check", Path, "--json"})}) {
    EXPECT_EQ(Result.Status, 0);
    EXPECT_EQ(Result.signatures("notice"),
              Strings{"cluster-bytes/mixed-widths"});
    EXPECT_NE(Result.Out.find("4+4+4+4+4+4+4+8 = 36 bytes"), std::string::npos);
  }
}

TEST(ClusterBytes, TheBoundIsAnOption) {
  EXPECT_EQ(check("mixed-widths.ll", {"--cluster-bytes", "16"}).signatures(),
            Strings{"cluster-bytes/over-limit"});
  Answer Raised = check("mixed-widths.ll", {"--cluster-bytes", "64"});
  EXPECT_EQ(Raised.Status, 0);
  EXPECT_EQ(Raised.signatures("notice"), Strings{});
}

TEST(ClusterBytes, ToolsAloneDoNotShowClusters) {
  Answer Result = check("mixed-widths.ll", {"--llvm", StockTools, "--oracle",
                                            "cluster-bytes", "--explain"});
  EXPECT_EQ(Result.Status, 2) << "the named oracle never applied";
  EXPECT_NE(Result.Out.find("llc does not show its scheduler"),
            std::string::npos);
  EXPECT_NE(Result.Out.find("\"occupancy\""), std::string::npos);
}

TEST(Explain, ShowsMembersBytesLimitAndOccupancy) {
  json::Object Fields = check("mixed-widths.ll", {"--explain"}).json();
  const json::Object &Function =
      *(*Fields.getArray("functions"))[0].getAsObject();
  EXPECT_EQ(Function.getString("name"), "k");
  EXPECT_GE(Function.getInteger("vgprs"), 9);
  EXPECT_GE(Function.getInteger("occupancy"), 8);
  const json::Object &Region =
      *(*Function.getArray("regions"))[0].getAsObject();
  const json::Object &First = *(*Region.getArray("clusters"))[0].getAsObject();
  EXPECT_EQ(First.getArray("members")->size(), 8u);
  EXPECT_EQ(First.getInteger("bytes"), 36);
  EXPECT_EQ(First.getInteger("limit"), 32);
}

TEST(Explain, ShowsLinesAndBytesInMemoryAndOnlyRegionsWithACluster) {
  json::Object Fields = check("narrow-loads.ll", {"--explain"}).json();
  const json::Array &Regions =
      *(*Fields.getArray("functions"))[0].getAsObject()->getArray("regions");
  ASSERT_FALSE(Regions.empty());
  for (const json::Value &Region : Regions)
    ASSERT_FALSE(Region.getAsObject()->getArray("clusters")->empty());
  const json::Object &First =
      *(*Regions[0].getAsObject()->getArray("clusters"))[0].getAsObject();
  EXPECT_EQ(First.getInteger("bytes"), 8);
  EXPECT_EQ(First.getInteger("memory_bytes"), 2);
  const json::Object &Member = *(*First.getArray("members"))[1].getAsObject();
  EXPECT_EQ(Member.getString("file"), "k.cl");
  EXPECT_EQ(Member.getInteger("line"), 8);
}

TEST(MemoryOperands, AnLDSOffsetHasNoSign) {
  Answer Said = check("high-lds-offset.ll", {"--oracle", "memory-operands"});
  EXPECT_EQ(Said.Status, 0) << Said.Out;
}

TEST(RunPass, MistakesGetAMessage) {
  Answer OnIR = check("mixed-widths.ll", {"--llvm-flag=-run-pass=postmisched"});
  EXPECT_EQ(OnIR.Status, 2);
  EXPECT_NE((OnIR.Out + OnIR.Errors).find("only for .mir"), std::string::npos);
  Answer Unknown = check("stride-64.mir", {"--llvm-flag=-run-pass=nothing"});
  EXPECT_EQ(Unknown.Status, 2);
  EXPECT_NE((Unknown.Out + Unknown.Errors).find("'nothing'"),
            std::string::npos);
}

} // namespace
