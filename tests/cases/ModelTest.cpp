// Models: their bytes, their generation and their mutation.
#include "cases/Lower.h"
#include "cases/training/TrainingRun.h"
#include "fuzzers/Mutator.h"
#include "fuzzers/generators/Generator.h"
#include "harness/Complete.h"
#include "oracles/loader/TrueFlow.h"
#include "reducers/ShrinkModel.h"
#include "tests/Support.h"
#include "verdicts/known/KnownBugs.h"

using namespace miscount;
using namespace miscount::test;

namespace {

constexpr Target ProgramTargets[] = {Target::IRLoader, Target::MIRLoader,
                                     Target::Probes};

/// Random bytes, or a model damaged as an engine without our mutators would.
std::string arbitraryBytes(Target T, Random &Rng) {
  std::string Bytes = Rng.percent(25) ? std::string(Rng.below(600), 0)
                                      : encode(generate(T, Rng));
  bool IsNoise = !hasModelHeader(Bytes);
  for (char &Byte : Bytes)
    if (IsNoise || Rng.percent(4))
      Byte = Rng.percent(50) ? Rng.below(256) : Rng.next() & 0x87;
  return Bytes.substr(0, Rng.percent(20) ? Rng.below(Bytes.size()) : -1);
}

TEST(Model, AnyBytesGiveIRThatVerifiesAndAProfileThatLLVMReads) {
  std::unique_ptr<Harness> LLVM = makeRecoveringHarness();
  std::vector<KnownBug> Bugs = must(knownBugsOf(LLVM->Major));
  unsigned Finished = 0;
  for (uint64_t Seed = 1; Seed <= 1500; ++Seed) {
    Random Rng(Seed);
    Target T = Rng.element(ProgramTargets);
    Model M{T, decode(arbitraryBytes(T, Rng), T).Root};
    Session S(*LLVM);
    avoidKnownBugs(Bugs, S);
    Case C = complete(lower(M, LLVM->capabilities()), S);
    ASSERT_EQ(toString(validate(C, S)), "") << "seed " << Seed;
    for (const miscount::Run &Step : S.history())
      ASSERT_TRUE(Step.Seen.Ending != Observation::Rejected || S.HasAvoided)
          << "seed " << Seed << ": " << Step.Seen.Log;
    Finished +=
        !S.history().empty() &&
        llvm::all_of(S.history(), std::mem_fn(&miscount::Run::finished));
  }
  // A run that dies rejects nothing either. Only known bugs should end one.
  std::cout << Finished << " finished\n";
  EXPECT_GE(Finished, 1425u);
}

class ProgramsOnRelease : public testing::TestWithParam<unsigned> {};

TEST_P(ProgramsOnRelease, Load) {
  REQUIRE_RELEASE(GetParam());
  std::unique_ptr<Harness> LLVM = must(openHarness(cat(GetParam())));
  std::vector<KnownBug> Bugs = must(knownBugsOf(GetParam()));
  unsigned Finished = 0;
  for (uint64_t Seed = 1; Seed <= 15; ++Seed) {
    Session S(*LLVM);
    avoidKnownBugs(Bugs, S);
    const Observation &Loaded =
        runTarget(generatedCase(Target::IRLoader, Seed, S), S).Seen;
    EXPECT_TRUE(Loaded.finished() || S.HasAvoided)
        << "seed " << Seed << ": " << Loaded.Log;
    Finished += Loaded.finished();
  }
  EXPECT_GE(Finished, 12u);
}

INSTANTIATE_TEST_SUITE_P(, ProgramsOnRelease, testing::ValuesIn(OtherReleases),
                         testing::PrintToStringParamName());

TEST(Model, BytesRoundTrip) {
  Random Rng(1);
  for (Target T : AllTargets) {
    Model M = generate(T, Rng);
    Model Read = decode(encode(M), Target::Probes);
    EXPECT_EQ(Read.Kind, T);
    EXPECT_TRUE(Read.Root == M.Root);
  }
}

// The bytes are frozen: stored corpora depend on what they mean.
TEST(Model, VersionOneBytesKeepTheirMeaning) {
  std::string Bytes = llvm::fromHex("894D53430101"     // Header: mir-loader.
                                    "8181810102000203" // A call and a branch.
                                    "0002E807030100"   // 1000 entries, mangled.
                                    "820201000D01"     // By probe, in FS mode.
                                    "7F05");           // A tag from the future.
  Model M = decode(Bytes, Target::IRLoader);
  auto P = Fields::read<Program>(M.Root);
  EXPECT_EQ(M.Kind, Target::MIRLoader);
  ASSERT_EQ(P.Functions.size(), 1u);
  EXPECT_EQ(P.Functions[0].Blocks[0].Operations[0].What, Operation::CallDirect);
  EXPECT_EQ(P.Functions[0].Blocks[0].Exit, ProgramBlock::Branch);
  EXPECT_EQ(P.Functions[0].Entries, 1000u);
  EXPECT_EQ(P.Functions[0].Name, ProgramFunction::Mangled);
  EXPECT_TRUE(P.Recipe.ByProbe && P.FlowSensitiveMode);
}

TEST(Model, DeepNestingIsCut) {
  EXPECT_LT(encode(decode(std::string(60000, '\x81'), Target::Probes)).size(),
            100u);
}

TEST(Model, MutationChangesModelsAndKeepsThemNormal) {
  Random Rng(7);
  Model M = generate(Target::IRLoader, Rng);
  unsigned Changes = 0;
  for (unsigned Step = 0; Step < 300; ++Step) {
    Model Next = mutate(M, Rng);
    Changes += !(Next.Root == M.Root);
    EXPECT_EQ(encode(normalized(normalized(Next))), encode(normalized(Next)));
    M = std::move(Next);
  }
  EXPECT_GT(Changes, 250u);
}

TEST(Model, CrossoverBringsPartsOfTheDonor) {
  Program Donor;
  Donor.Functions = {{{{}}, /*Entries=*/424242}};
  Random Rng(3);
  unsigned Arrived = 0;
  for (unsigned Try = 0; Try < 50; ++Try) {
    Model Child = generate(Target::IRLoader, Rng);
    graft(Child, {Target::IRLoader, Fields::write(Donor)}, Rng);
    for (const ProgramFunction &F : Fields::read<Program>(Child.Root).Functions)
      Arrived += F.Entries == 424242;
  }
  EXPECT_GT(Arrived, 5u);
}

TEST(Model, ShrinkingKeepsOnlyWhatTheFailureNeeds) {
  auto HasSwitch = [](const Model &M) {
    return StringRef(lower(M, {}).Partial.Modules[0]).contains("switch ");
  };
  Random Rng(5);
  Model Start = generate(Target::IRLoader, Rng);
  while (!HasSwitch(Start))
    Start = generate(Target::IRLoader, Rng);
  auto P = Fields::read<Program>(
      shrinkModel(Start, HasSwitch, [] { return false; }).Root);
  ASSERT_EQ(P.Functions.size(), 1u);
  ASSERT_EQ(P.Functions[0].Blocks.size(), 1u);
  EXPECT_EQ(P.Functions[0].Blocks[0].Exit, ProgramBlock::Switch);
  EXPECT_TRUE(P.Options.empty() && P.Passes.empty());
}

TEST(Generation, ProgramsAreNoToys) {
  std::vector<size_t> Functions, Blocks;
  for (uint64_t Seed = 1; Seed <= 301; ++Seed) {
    Random Rng(Seed);
    std::string Text =
        lower(generate(Target::IRLoader, Rng), {}).Partial.Modules[0];
    Functions.push_back(0);
    Blocks.push_back(0);
    for (const ir::Function &F : ir::Module(Text).Functions) {
      Functions.back() += !F.Blocks.empty();
      Blocks.back() += F.Blocks.size();
    }
  }
  llvm::sort(Functions);
  llvm::sort(Blocks);
  std::cout << "median: " << Functions[150] << " functions, " << Blocks[150]
            << " blocks\n";
  EXPECT_GE(Functions[150], 3u);
  EXPECT_GE(Blocks[150], 15u);
}

TEST(Generation, RealPassesCopyCalls) {
  std::unique_ptr<Harness> LLVM = makeLinkedHarness();
  for (auto [Bait, Pass] :
       {std::pair(ProgramBlock::Unrollable, Program::Unroll),
        {ProgramBlock::Threadable, Program::ThreadJumps},
        {ProgramBlock::Splittable, Program::SplitCallSites}}) {
    Program P;
    P.Functions = {{{{{{Operation::CallDirect}}, {}, {}, Bait}}, 100}, {{{}}}};
    P.Passes = {Pass};
    Session S(*LLVM);
    Case C = complete(
        lower({Target::IRLoader, Fields::write(P)}, LLVM->capabilities()), S);
    EXPECT_EQ(StringRef(C.Modules[0]).count("call void @f1("), 1u);
    EXPECT_GE(
        StringRef(runPreparation(C, S).Seen.Output).count("call void @f1("), 2u)
        << C.Passes;
  }
}

// true-counts solves its truth from block counts. It must be the training run.
TEST(Generation, SolvedEdgesAreThoseOfTheTrainingRun) {
  unsigned Solved = 0;
  for (uint64_t Seed = 1; Seed <= 200; ++Seed) {
    Random Rng(Seed);
    Training Run = *lower(generate(Target::IRLoader, Rng), {}).Run;
    ir::Module M(Run.Module);
    for (const Activation &A : simulateTraining(M, Run.Roots, Seed)) {
      auto Truth = TrueFlow::solve(
          FlowGraph::of(*A.Function),
          {A.Counts.Blocks.begin(), A.Counts.Blocks.end()}, {}, /*Profi=*/true);
      Solved += Truth.has_value();
      for (size_t Block = 0; Truth && Block < A.Counts.Edges.size(); ++Block)
        for (auto [TrueCount, Found] :
             llvm::zip(A.Counts.Edges[Block], Truth->Counts.Edges[Block]))
          ASSERT_EQ(Found, TrueCount) << "seed " << Seed;
    }
  }
  EXPECT_GT(Solved, 300u);
}

} // namespace
