// Who may be in a cluster, and who must be. The first half guards against
// clustering too much, and the second against clustering too little.
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/amdgpu/Clusters.h"
#include "oracles/amdgpu/RegionGraph.h"
#include <map>

namespace miscount {

namespace {

class StepChecker {
public:
  StepChecker(Subject &Subj, const Run &Compiled, const ScheduledFunction &F,
              const ClusterStep &Step, Verdict &Result)
      : Subj(Subj), Compiled(Compiled), F(F), Step(Step), Result(Result),
        IsFast(clustersFast(Step, Subj.C.Flags)), Graph(Step) {}

  void checkLinks();
  void checkNeighbours();

private:
  bool hasDirection(const RegionAccess &Access) const {
    return Step.OfLoads ? Access.Loads : Access.Stores;
  }
  std::optional<RegionEdge> findMissingLink(ArrayRef<RegionAccess> Accesses);
  std::optional<RegionEdge> findMissingLink(ArrayRef<unsigned> Sorted);
  void report(Finding::KindType Kind, StringRef RuleName, RegionEdge Pair,
              bool ShouldLink, StringRef Why);

  Subject &Subj;
  const Run &Compiled;
  const ScheduledFunction &F;
  const ClusterStep &Step;
  Verdict &Result;
  bool IsFast;
  RegionGraph Graph;
};

} // namespace

/// The same first base operand, or the same object in one address space.
static bool shareBase(const RegionAccess &A, const RegionAccess &B) {
  if (A.Bases.empty() || B.Bases.empty())
    return A.Bases.empty() && B.Bases.empty();
  const BaseOperand &X = A.Bases[0], &Y = B.Bases[0];
  return std::tie(X.IsFrameIndex, X.Number, X.SubRegister) ==
             std::tie(Y.IsFrameIndex, Y.Number, Y.SubRegister) ||
         (A.Object && A.Object == B.Object);
}

void StepChecker::report(Finding::KindType Kind, StringRef RuleName,
                         RegionEdge Pair, bool ShouldLink, StringRef Why) {
  if (Result.hasReported(RuleName))
    return;
  const RegionAccess &A = Step.Accesses[Pair.From], &B = Step.Accesses[Pair.To];
  Result.report(inFunction(
      F.Name,
      {Kind, RuleName.str(), "",
       explain(cat(whereScheduled(F, Step.Block), ":\n    ", A.Text, "\n    ",
                   B.Text),
               cat(ShouldLink ? "a" : "no", " cluster edge, as ", Why),
               ShouldLink ? "LLVM left them unlinked" : "LLVM linked them"),
       linkWitness(Compiled, F, Step, A, B, ShouldLink)}));
}

static const Rule
    WrongDirectionRule("cluster-members", "wrong-direction", Rule::Invariant,
                       "Linked accesses are both loads or both stores.");
static const Rule
    DifferentBasesRule("cluster-members", "different-bases", Rule::Mirror,
                       "Linked accesses share their first base operand, or one "
                       "object in one address space. No option changes that.",
                       "memOpsHaveSameBasePtr");
static const Rule
    DependentRule("cluster-members", "dependent", Rule::Mirror,
                  "Neither of two linked accesses depends on the other, unless "
                  "LLVM clusters fast.",
                  "BaseMemOpClusterMutation::clusterNeighboringMemOps",
                  {FastThresholdPin, ForceFastPin});
static const Rule DifferentChainsRule(
    "cluster-members", "different-chains", Rule::Mirror,
    "Accesses that fast clustering links hang on the same ordering edge.",
    "BaseMemOpClusterMutation::groupMemOps", {FastThresholdPin, ForceFastPin});

void StepChecker::checkLinks() {
  for (const RegionEdge &Link : Step.Links) {
    const RegionAccess &A = Step.Accesses[Link.From],
                       &B = Step.Accesses[Link.To];
    Result.check();
    if (!hasDirection(A) || !hasDirection(B))
      report(Finding::Bug, WrongDirectionRule.Name, Link, false,
             Step.OfLoads ? "they are not both loads"
                          : "they are not both stores");
    else if (A.Family != RegionAccess::Other &&
             B.Family != RegionAccess::Other && !shareBase(A, B))
      report(Finding::Bug, DifferentBasesRule.Name, Link, false,
             "they share neither a base operand nor an object");
    else if (!IsFast && Graph.areDependent(Link.From, Link.To))
      report(Finding::Bug, DependentRule.Name, Link, false,
             "one depends on the other");
    else if (IsFast && A.Family != RegionAccess::Other &&
             B.Family != RegionAccess::Other && A.ChainGroup != B.ChainGroup)
      report(Finding::Bug, DifferentChainsRule.Name, Link, false,
             "fast clustering keeps to one chain");
  }
}

/// The first access that is not linked to its next free neighbour although it
/// could be. LLVM's earlier links are taken as given.
std::optional<RegionEdge>
StepChecker::findMissingLink(ArrayRef<unsigned> Sorted) {
  if (Sorted.size() < 2)
    return std::nullopt;
  ClusterLimits DefaultLimits(Subj.C, Subj.S.LLVM, F, 0),
      AskedLimits(Subj.C, Subj.S.LLVM, F, Subj.Settings.ClusterBytes);
  struct Chain {
    unsigned Count = 1, Bytes = 0;
    std::vector<unsigned> Later;
  };
  std::vector<Chain> EndingAt(Sorted.size());
  llvm::DenseMap<unsigned, unsigned> Rank;
  for (auto [Index, Position] : llvm::enumerate(Sorted)) {
    Rank[Position] = Index;
    EndingAt[Index].Bytes = Step.Accesses[Position].Bytes;
  }
  std::vector<RegionEdge> EarlierLinks;
  for (const RegionEdge &Link : Step.Links)
    if (Rank.count(Link.From) && Rank.count(Link.To))
      EndingAt[std::min(Rank[Link.From], Rank[Link.To])].Later.push_back(
          std::max(Rank[Link.From], Rank[Link.To]));
    else
      EarlierLinks.push_back(Link);

  for (unsigned At = 0; At < Sorted.size(); ++At) {
    unsigned Next = At + 1;
    while (Next < Sorted.size() &&
           (EndingAt[Next].Count > 1 ||
            (!IsFast && Graph.areDependent(Sorted[At], Sorted[Next]))))
      ++Next;
    const Chain &Current = EndingAt[At];
    if (Next < Sorted.size() && !llvm::is_contained(Current.Later, Next)) {
      const RegionAccess &A = Step.Accesses[Sorted[At]],
                         &B = Step.Accesses[Sorted[Next]];
      ClusterLimit Limit{
          std::min(DefaultLimits.of(A).Dwords, AskedLimits.of(A).Dwords)};
      if (shareBase(A, B) &&
          Limit.admits(Current.Count + 1, Current.Bytes + B.Bytes) &&
          !Graph.mayBeDependent(Sorted[At], Sorted[Next], EarlierLinks))
        return RegionEdge{Sorted[At], Sorted[Next]};
    }
    for (unsigned Later : Current.Later) {
      EndingAt[Later].Count += Current.Count;
      EndingAt[Later].Bytes += Current.Bytes;
      EarlierLinks.push_back({Sorted[At], Sorted[Later]});
    }
  }
  return std::nullopt;
}

std::optional<RegionEdge>
StepChecker::findMissingLink(ArrayRef<RegionAccess> Accesses) {
  std::map<unsigned, std::vector<unsigned>> Groups;
  for (auto [Position, Access] : llvm::enumerate(Accesses))
    if (Access.Family != RegionAccess::Other && hasDirection(Access))
      Groups[IsFast ? Access.ChainGroup : 0].push_back(Position);
  for (std::vector<unsigned> &Group : llvm::make_second_range(Groups)) {
    // A link that fast clustering repeats does not show.
    if (IsFast && llvm::any_of(Group, [&](unsigned Position) {
          return Accesses[Position].WasClustered;
        }))
      continue;
    llvm::sort(Group, [&](unsigned A, unsigned B) {
      return comesFirstByAddress(Accesses[A], Accesses[B]);
    });
    Result.check({}, Group.size() - 1);
    if (std::optional<RegionEdge> Missing =
            findMissingLink(ArrayRef<unsigned>(Group)))
      return Missing;
  }
  return std::nullopt;
}

static const Rule NeighboursUnlinkedRule(
    "cluster-members", "neighbours-unlinked", Rule::Mirror,
    "Independent neighbours on one base are linked, if the size limit admits "
    "each prefix of their cluster.",
    "BaseMemOpClusterMutation::clusterNeighboringMemOps",
    {FastThresholdPin, ForceFastPin, ClusteringPin});
static const Rule Stride64OffsetRule(
    "cluster-members", "stride-64-offset", Rule::Mirror,
    "A notice: LLVM does not scale the offsets of gfx9's ST64 accesses, and so "
    "takes the wrong ones for neighbours.",
    "SIInstrInfo::getMemOperandsWithOffsetWidth",
    {FastThresholdPin, ForceFastPin, ClusteringPin});

void StepChecker::checkNeighbours() {
  if (!llvm::all_of(clustersOf(Step), std::mem_fn(&Cluster::isMeasurable)))
    return;
  std::optional<RegionEdge> Missing = findMissingLink(Step.Accesses);
  if (!Missing)
    return;
  // LLVM scales the offsets of the ST64 opcodes, but not of their gfx9 forms.
  // That only changes which accesses it takes for neighbours.
  std::vector<RegionAccess> Unscaled = Step.Accesses;
  for (RegionAccess &Access : Unscaled)
    if (Access.HasStride64 && StringRef(Access.Text).contains("_gfx9"))
      Access.Offset /= 64;
  if (std::optional<RegionEdge> MissingUnscaled = findMissingLink(Unscaled))
    report(Finding::Bug, NeighboursUnlinkedRule.Name, *MissingUnscaled, true,
           "they are independent neighbours on one base, within the limit");
  else
    report(Finding::Notice, Stride64OffsetRule.Name, *Missing, true,
           "they are neighbours once the offset of an ST64 access is scaled");
}

static const Rule
    TornApartRule("cluster-members", "torn-apart", Rule::Invariant,
                  "A notice: other accesses ended up between a cluster's "
                  "members, as cluster edges are weak.");

static void noticeTornCluster(const Run &Compiled, const ScheduledFunction &F,
                              Verdict &Result) {
  FinalOrder Order(F);
  for (const ClusterStep *Step : finalSteps(F))
    for (const Cluster &Linked : clustersOf(*Step))
      if (unsigned Strangers = Order.strangersWithin(Linked);
          Strangers && !Result.hasReported(TornApartRule.Name))
        Result.report(inFunction(
            F.Name,
            {Finding::Notice,
             TornApartRule.name(),
             "",
             explain(cat(whereScheduled(F, Step->Block), ": the cluster from ",
                         Linked.Members[0]->Text),
                     cat(Linked.summary(*Step), " in a row"),
                     cat("other accesses between them: ", Strangers)),
             {stoppedAfter(Compiled, F.pass())}}));
}

static Verdict check(Subject &Subj) {
  const Run &Compiled = runCodeGen(Subj.C, Subj.S);
  if (std::string Why = whyNoSchedule(Compiled); !Why.empty())
    return Verdict::notApplicable(Why);
  if (!ClusteringPin.isOnIn(Subj.C.Flags))
    return Verdict::notApplicable("clustering is turned off");

  Verdict Result =
      Verdict::notApplicable("no cluster mutation saw two accesses");
  for (const ScheduledFunction &F : Compiled.Seen.Schedule.Functions) {
    for (const ClusterStep &Step : F.Steps) {
      StepChecker Checker(Subj, Compiled, F, Step, Result);
      Checker.checkLinks();
      Checker.checkNeighbours();
    }
    noticeTornCluster(Compiled, F, Result);
  }
  return Result;
}

const Oracle &clusterMembersOracle() {
  static const Oracle Self{
      "cluster-members",
      Topic::Schedules,
      "Linked accesses share a base and a direction, and are independent; "
      "neighbours that the rule admits are linked.",
      {Target::AMDGPUSched},
      check};
  return Self;
}

} // namespace miscount
