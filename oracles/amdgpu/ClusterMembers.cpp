// Who may be in a cluster, and who must be. The first half guards against
// clustering too much, and the second against clustering too little.
#include "oracles/amdgpu/Clusters.h"
#include "llvm/ADT/BitVector.h"
#include <map>

namespace miscount {

namespace {

/// The dependences of a region before it was clustered.
class RegionGraph {
public:
  explicit RegionGraph(const ClusterStep &Step);

  /// Both take positions in ClusterStep::Accesses.
  bool areDependent(unsigned A, unsigned B);
  /// The same, if the two ends of each of \p Merged were one node. That covers
  /// every edge that LLVM adds to keep a cluster together.
  bool mayBeDependent(unsigned A, unsigned B,
                      ArrayRef<RegionEdge> Merged) const;

private:
  void computeReach();

  const ClusterStep &Step;
  std::vector<std::vector<unsigned>> Successors;
  /// For each node, the accesses that it leads to.
  std::vector<llvm::BitVector> Reach;
};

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
  void report(Finding::KindType Kind, StringRef Rule, RegionEdge Pair,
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

RegionGraph::RegionGraph(const ClusterStep &Step)
    : Step(Step), Successors(Step.NodeCount) {
  for (const RegionEdge &Edge : Step.Dependences)
    Successors[Edge.From].push_back(Edge.To);
}

void RegionGraph::computeReach() {
  std::vector<unsigned> Waiting(Step.NodeCount), Order;
  for (const RegionEdge &Edge : Step.Dependences)
    ++Waiting[Edge.To];
  for (unsigned Node = 0; Node < Step.NodeCount; ++Node)
    if (!Waiting[Node])
      Order.push_back(Node);
  for (size_t Done = 0; Done < Order.size(); ++Done)
    for (unsigned Next : Successors[Order[Done]])
      if (--Waiting[Next] == 0)
        Order.push_back(Next);

  Reach.assign(Step.NodeCount, llvm::BitVector(Step.Accesses.size()));
  for (auto [Index, Access] : llvm::enumerate(Step.Accesses))
    Reach[Access.Node].set(Index);
  for (unsigned Node : llvm::reverse(Order))
    for (unsigned Next : Successors[Node])
      Reach[Node] |= Reach[Next];
}

bool RegionGraph::areDependent(unsigned A, unsigned B) {
  if (Reach.empty())
    computeReach();
  return Reach[Step.Accesses[A].Node][B] || Reach[Step.Accesses[B].Node][A];
}

bool RegionGraph::mayBeDependent(unsigned A, unsigned B,
                                 ArrayRef<RegionEdge> Merged) const {
  std::vector<llvm::SmallVector<unsigned, 2>> Twins(Step.NodeCount);
  for (const RegionEdge &Link : Merged) {
    Twins[Step.Accesses[Link.From].Node].push_back(Step.Accesses[Link.To].Node);
    Twins[Step.Accesses[Link.To].Node].push_back(Step.Accesses[Link.From].Node);
  }
  auto Leads = [&](unsigned From, unsigned To) {
    llvm::BitVector Seen(Step.NodeCount);
    std::vector<unsigned> Queue = {From};
    for (size_t Done = 0; Done < Queue.size() && !Seen[To]; ++Done)
      for (ArrayRef<unsigned> Edges :
           {ArrayRef(Successors[Queue[Done]]), ArrayRef(Twins[Queue[Done]])})
        for (unsigned Next : Edges)
          if (!Seen[Next]) {
            Seen.set(Next);
            Queue.push_back(Next);
          }
    return bool(Seen[To]);
  };
  auto [First, Second] =
      std::minmax(Step.Accesses[A].Node, Step.Accesses[B].Node);
  return Leads(First, Second) || Leads(Second, First);
}

/// The same first base operand, or the same object in one address space.
static bool shareBase(const RegionAccess &A, const RegionAccess &B) {
  if (A.Bases.empty() || B.Bases.empty())
    return A.Bases.empty() && B.Bases.empty();
  const BaseOperand &X = A.Bases[0], &Y = B.Bases[0];
  return std::tie(X.IsFrameIndex, X.Number, X.SubRegister) ==
             std::tie(Y.IsFrameIndex, Y.Number, Y.SubRegister) ||
         (A.Object && A.Object == B.Object);
}

void StepChecker::report(Finding::KindType Kind, StringRef Rule,
                         RegionEdge Pair, bool ShouldLink, StringRef Why) {
  if (Result.hasReported(Rule))
    return;
  const RegionAccess &A = Step.Accesses[Pair.From], &B = Step.Accesses[Pair.To];
  Result.report(
      {Kind, Rule.str(), "",
       explain(cat(whereScheduled(F, Step.Block), ":\n    ", A.Text, "\n    ",
                   B.Text),
               cat(ShouldLink ? "a" : "no", " cluster edge, as ", Why),
               ShouldLink ? "LLVM left them unlinked" : "LLVM linked them"),
       linkWitness(Compiled, F, Step, A, B, ShouldLink)});
}

void StepChecker::checkLinks() {
  for (const RegionEdge &Link : Step.Links) {
    const RegionAccess &A = Step.Accesses[Link.From],
                       &B = Step.Accesses[Link.To];
    ++Result.Checked;
    if (!hasDirection(A) || !hasDirection(B))
      report(Finding::Bug, "wrong-direction", Link, false,
             Step.OfLoads ? "they are not both loads"
                          : "they are not both stores");
    else if (A.Family != RegionAccess::Other &&
             B.Family != RegionAccess::Other && !shareBase(A, B))
      report(Finding::Bug, "different-bases", Link, false,
             "they share neither a base operand nor an object");
    else if (!IsFast && Graph.areDependent(Link.From, Link.To))
      report(Finding::Bug, "dependent", Link, false,
             "one depends on the other");
    else if (IsFast && A.Family != RegionAccess::Other &&
             B.Family != RegionAccess::Other && A.ChainGroup != B.ChainGroup)
      report(Finding::Bug, "different-chains", Link, false,
             "fast clustering keeps to one chain");
  }
}

/// Goes by LLVM's own links so far, and asks only whether each access is linked
/// to its next free neighbour wherever nothing could excuse a gap.
std::optional<RegionEdge>
StepChecker::findMissingLink(ArrayRef<unsigned> Sorted) {
  if (Sorted.size() < 2)
    return std::nullopt;
  ClusterLimits Own(Subj.C, Subj.S.LLVM, F, 0),
      Asked(Subj.C, Subj.S.LLVM, F, Subj.Settings.ClusterBytes);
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
  std::vector<RegionEdge> Made;
  for (const RegionEdge &Link : Step.Links)
    if (Rank.count(Link.From) && Rank.count(Link.To))
      EndingAt[std::min(Rank[Link.From], Rank[Link.To])].Later.push_back(
          std::max(Rank[Link.From], Rank[Link.To]));
    else
      Made.push_back(Link);

  for (unsigned At = 0; At < Sorted.size(); ++At) {
    unsigned Next = At + 1;
    while (Next < Sorted.size() &&
           (EndingAt[Next].Count > 1 ||
            (!IsFast && Graph.areDependent(Sorted[At], Sorted[Next]))))
      ++Next;
    const Chain &Here = EndingAt[At];
    if (Next < Sorted.size() && !llvm::is_contained(Here.Later, Next)) {
      const RegionAccess &A = Step.Accesses[Sorted[At]],
                         &B = Step.Accesses[Sorted[Next]];
      ClusterLimit Limit{std::min(Own.of(A).Dwords, Asked.of(A).Dwords)};
      if (shareBase(A, B) &&
          Limit.admits(Here.Count + 1, Here.Bytes + B.Bytes) &&
          !Graph.mayBeDependent(Sorted[At], Sorted[Next], Made))
        return RegionEdge{Sorted[At], Sorted[Next]};
    }
    for (unsigned Later : Here.Later) {
      EndingAt[Later].Count += Here.Count;
      EndingAt[Later].Bytes += Here.Bytes;
      Made.push_back({Sorted[At], Sorted[Later]});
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
    Result.Checked += Group.size() - 1;
    if (std::optional<RegionEdge> Missing =
            findMissingLink(ArrayRef<unsigned>(Group)))
      return Missing;
  }
  return std::nullopt;
}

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
  if (std::optional<RegionEdge> Still = findMissingLink(Unscaled))
    report(Finding::Bug, "neighbours-unlinked", *Still, true,
           "they are independent neighbours on one base, within the limit");
  else
    report(Finding::Notice, "stride-64-offset", *Missing, true,
           "they are neighbours once the offset of an ST64 access is scaled");
}

static void noticeTornCluster(const Run &Compiled, const ScheduledFunction &F,
                              Verdict &Result) {
  FinalOrder Order(F);
  for (const ClusterStep *Step : finalSteps(F))
    for (const Cluster &Linked : clustersOf(*Step))
      if (unsigned Strangers = Order.strangersWithin(Linked);
          Strangers && !Result.hasReported("torn-apart"))
        Result.report(
            {Finding::Notice,
             "torn-apart",
             "",
             explain(cat(whereScheduled(F, Step->Block), ": the cluster from ",
                         Linked.Members[0]->Text),
                     cat(Linked.summary(*Step), " in a row"),
                     cat("other accesses between them: ", Strangers)),
             {stoppedAfter(Compiled, F)}});
}

static Verdict check(Subject &Subj) {
  const Run &Compiled = runCodeGen(Subj.C, Subj.S);
  if (StringRef Why = whyNoSchedule(Compiled, Subj.S.LLVM); !Why.empty())
    return Verdict::notApplicable(Why);
  if (!Subj.C.Flags.isOn("misched-cluster", true))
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
      "Linked accesses share a base and a direction, and are independent; "
      "neighbours that the rule admits are linked.",
      {Target::AMDGPUSched},
      check};
  return Self;
}

} // namespace miscount
