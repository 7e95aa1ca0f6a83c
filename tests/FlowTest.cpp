// The flow oracle's own reasoning, and that generation reaches the twins.
#include "oracles/loader/Equivalents.h"
#include "oracles/loader/LoadedProfile.h"
#include "oracles/loader/flow/CheapestFlow.h"
#include "oracles/loader/flow/FlowStructure.h"
#include "tests/Support.h"
#include "verdicts/known/KnownBugs.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Counts = std::vector<MaybeCount>;

/// How many edges should change, in a diamond whose arms get these counts.
size_t changesInDiamond(const Counts &Samples, uint64_t Left, uint64_t Right,
                        bool RightIsUnlikely = false) {
  FlowGraph Diamond{{{1, 2}, {3}, {3}, {}}};
  PartialFlow Inferred(Diamond);
  Inferred.Edges[0] = {Left, Right};
  EXPECT_FALSE(solveFlow(Diamond, Inferred, /*InferBlocks=*/true));
  return findCheaperFlow(
             Diamond, Samples, Inferred, /*Slack=*/2, /*AreRounded=*/false,
             [&](unsigned, unsigned To) { return RightIsUnlikely && To == 2; })
      .size();
}

TEST(CheapestFlow, ExactSamplesAllowOneFlow) {
  EXPECT_EQ(changesInDiamond({100, 70, 30, 100}, 70, 30), 0u);
  EXPECT_EQ(changesInDiamond({100, 70, 30, 100}, 69, 31), 0u)
      << "within the slack";
  EXPECT_EQ(changesInDiamond({100, 70, 30, 100}, 50, 50), 4u);
  EXPECT_EQ(changesInDiamond({100, 70, 30, 100}, 100, 0, true), 0u);
}

TEST(CheapestFlow, RaisingOneArmIsCheaperThanLoweringBothEnds) {
  EXPECT_EQ(changesInDiamond({100, 50, 0, 100}, 100, 0), 0u);
  EXPECT_GT(changesInDiamond({100, 50, 0, 100}, 50, 0), 0u);
  EXPECT_GT(changesInDiamond({100, 50, std::nullopt, 100}, 100, 0), 0u);
}

TEST(FlowStructure, AClassStaysWithinItsLoop) {
  FlowStructure Shape(FlowGraph{{{1}, {2}, {1, 3}, {}}});
  EXPECT_EQ(Shape.Leaders, (std::vector<unsigned>{0, 1, 1, 0}));
  EXPECT_EQ(Shape.byClass({std::nullopt, 5, 9, 2}), (Counts{2, 9, 9, 2}));
  EXPECT_TRUE(Shape.AlwaysEnds);
  EXPECT_FALSE(FlowStructure(FlowGraph{{{1, 2}, {1}, {}}}).AlwaysEnds);
}

TEST(FlowStructure, APathThatNeverEndsDoesNotSplitAClass) {
  FlowStructure Shape(FlowGraph{{{1, 2}, {1}, {}, {2}}});
  EXPECT_EQ(Shape.Leaders, (std::vector<unsigned>{0, 1, 0, 3}));
  constexpr unsigned None = FlowStructure::NoLoop;
  EXPECT_EQ(Shape.Headers, (std::vector<unsigned>{None, 1, None, None}));
}

TEST(FlowStructure, ACycleWithTwoEntriesIsIrreducible) {
  EXPECT_FALSE(isReducible(FlowGraph{{{1, 2}, {2}, {1, 3}, {}}}));
  EXPECT_TRUE(isReducible(FlowGraph{{{1}, {2}, {1, 2, 3}, {}}}));
  EXPECT_TRUE(isReducible(FlowGraph{{{}, {2, 3}, {3}, {2}}}))
      << "the entry does not reach the cycle";
}

TEST(CallOrder, FunctionsOnOrBelowACycleHaveNoPlace) {
  SamplesByName Roots;
  for (auto [Caller, Callee] : {std::pair("main", "a"),
                                {"main", "leaf"},
                                {"a", "b"},
                                {"b", "a"},
                                {"b", "below"}}) {
    Roots[Caller].Name = Caller;
    Roots[Caller].Body[{1}].Targets[Callee] = 1;
  }
  CallOrder Order = orderByCalls(Roots);
  EXPECT_EQ(Order.TopDown, (std::vector<std::string>{"main", "leaf"}));
  EXPECT_EQ(Order.Unordered, (std::set<std::string>{"a", "b", "below"}));
}

TEST(Reach, EachTwinAndSharedOrPromotedCalls) {
  std::unique_ptr<Harness> LLVM = makeRecoveringHarness();
  std::vector<KnownBug> Bugs = must(knownBugsOf(LLVM->Major));
  OracleSettings Settings;
  std::map<StringRef, unsigned> Reached;
  for (uint64_t Seed = 1; Seed <= 500; ++Seed) {
    Session S(*LLVM);
    avoidKnownBugs(Bugs, S);
    Case C = generatedCase(Target::IRLoader, Seed, S);
    Subject Subj(C, S, Settings);
    LoaderRuns Runs = runLoaderOnAnyNames(Subj, /*Alone=*/true);
    if (!Runs.Loaded)
      continue;
    const Profile &Profiled = Subj.profile()->Counts;
    for (const Equivalence &Kind : allEquivalences()) {
      TwinPair Pair{Runs.Loaded->Asked, Runs.Loaded->Asked, Profiled, Profiled};
      Reached[Kind.Name] += Kind.Apply(Pair, Runs.Prepared->module(), Subj);
    }
    for (StringRef Label : {"copy1a:", "if.true.direct_targ"})
      Reached[Label] += StringRef(Runs.Loaded->Seen.Output).contains(Label);
  }
  for (auto [Name, Cases] : Reached)
    EXPECT_GE(Cases, 15u) << Name.str();
  EXPECT_EQ(Reached.size(), allEquivalences().size() + 2);
}

} // namespace
