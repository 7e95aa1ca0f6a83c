#include "oracles/amdgpu/groups/Hints.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace miscount::groups {

namespace {

/// Looks for members of all groups, none of which must precede a member of an
/// earlier group. Any such choice can be scheduled.
class MemberSearch {
public:
  MemberSearch(const GroupRegion &Region, const Pipeline &Groups)
      : Region(Region), Groups(Groups), Members(Groups.size()),
        Precedes(Region.Step.Nodes.size()), Taken(Region.Step.Nodes.size()) {
    std::vector<RegionEdge> Reversed;
    for (const RegionEdge &Edge : Region.Step.Dependences)
      Reversed.push_back({Edge.To, Edge.From});
    Precedes = reachThrough(Taken.size(), {Reversed});
  }

  HintOutcome::KindType run(std::string &Proof);

private:
  std::string findShortage() const;
  bool fill(unsigned Index, unsigned From, const llvm::BitVector &TooEarly);
  void noteObstacle(unsigned Index, unsigned Node);

  const GroupRegion &Region;
  const Pipeline &Groups;
  std::vector<std::vector<unsigned>> Members;
  /// For each node, those that must come before it.
  Reach Precedes;
  llvm::BitVector Taken;
  int Budget = 20000;
  /// What stood in the way of the choice that came furthest.
  std::string Obstacle;
  unsigned Furthest = 0;
  bool HasUnclearMember = false;
};

} // namespace

std::string MemberSearch::findShortage() const {
  for (auto [Index, Last] : llvm::enumerate(Groups)) {
    uint64_t Wanted = 0, Present = 0;
    for (const Group &Each : ArrayRef(Groups).take_front(Index + 1))
      Wanted += (Each.Mask & ~Last.Mask) == 0 ? Each.Size : 0;
    for (unsigned Node = 0; Node < Last.Node; ++Node)
      Present += Region.mayBelong(Node, Last);
    if (Present < Wanted)
      return cat("the groups up to number ", Index + 1, " ask for ",
                 Group{0, Last.Mask, unsigned(Wanted)}.text(), ", and only ",
                 Present, " stand before its barrier");
  }
  return "";
}

void MemberSearch::noteObstacle(unsigned Index, unsigned Node) {
  if (Taken.count() < Furthest)
    return;
  Furthest = Taken.count() + 1;
  for (unsigned Earlier = 0; Earlier < Index; ++Earlier)
    for (unsigned Member : Members[Earlier])
      if (Precedes[Member][Node])
        Obstacle =
            cat("group ", Earlier + 1, " needs\n    ", Region.textOf(Member),
                "\n  which depends on\n    ", Region.textOf(Node),
                "\n  which group ", Index + 1, " needs");
}

bool MemberSearch::fill(unsigned Index, unsigned From,
                        const llvm::BitVector &TooEarly) {
  if (Index == Groups.size())
    return true;
  const Group &Wanted = Groups[Index];
  std::vector<unsigned> &Own = Members[Index];
  if (Own.size() == Wanted.Size) {
    llvm::BitVector Next = TooEarly;
    for (unsigned Member : Own)
      Next |= Precedes[Member];
    return fill(Index + 1, 0, Next);
  }
  std::vector<unsigned> Candidates;
  unsigned Unclear = 0;
  std::optional<unsigned> Blocked;
  for (unsigned Node = From; Node < Wanted.Node; ++Node)
    if (Taken[Node] || !Region.mayBelong(Node, Wanted))
      continue;
    else if (TooEarly[Node])
      Blocked = Node;
    else if (Region.belongs(Node, Wanted))
      Candidates.push_back(Node);
    else
      ++Unclear;
  size_t Lacking = Wanted.Size - Own.size();
  HasUnclearMember |= Unclear && Candidates.size() + Unclear >= Lacking;
  if (Blocked && Candidates.size() < Lacking)
    noteObstacle(Index, *Blocked);
  for (size_t At = 0; At + Lacking <= Candidates.size() && --Budget > 0; ++At) {
    unsigned Node = Candidates[At];
    Own.push_back(Node);
    if (Taken.set(Node); fill(Index, Node + 1, TooEarly))
      return true;
    Taken.reset(Node);
    Own.pop_back();
  }
  return false;
}

HintOutcome::KindType MemberSearch::run(std::string &Proof) {
  if (Proof = findShortage(); !Proof.empty())
    return HintOutcome::Infeasible;
  if (!fill(0, 0, llvm::BitVector(Taken.size()))) {
    Proof = Obstacle.empty() ? "its groups compete for too few instructions"
                             : Obstacle;
    return Budget <= 0 || HasUnclearMember ? HintOutcome::Undecided
                                           : HintOutcome::Infeasible;
  }
  Proof = "this order meets them, with the other instructions in between:";
  for (auto [Index, Own] : llvm::enumerate(Members))
    for (unsigned Member : Own)
      Proof += cat("\n    ", Index + 1, ": ", Region.textOf(Member));
  return HintOutcome::Unmet;
}

HintOutcome judgeHints(const GroupRegion &Region, const Pipeline &Groups,
                       ArrayRef<unsigned> Order) {
  HintOutcome Outcome;
  for (auto [Index, Wanted] : llvm::enumerate(Groups)) {
    ArrayRef<unsigned> Left = Order;
    unsigned Found = 0;
    for (; Found < Wanted.Size && !Left.empty(); Left = Left.drop_front())
      Found += Region.mayBelong(Left[0], Wanted);
    if (Found == Wanted.Size)
      Order = Left;
    else
      Outcome.Missing.push_back(Index);
  }
  if (!Outcome.Missing.empty())
    Outcome.Kind = MemberSearch(Region, Groups).run(Outcome.Proof);
  return Outcome;
}

void forEachFinalRegion(
    const ScheduledFunction &F,
    llvm::function_ref<void(const GroupRegion &, ArrayRef<unsigned>)> Visit) {
  // The first try has the order that the author wrote, which says what each
  // barrier may take.
  llvm::DenseSet<unsigned> Seen;
  for (const GroupStep &Step : F.Groups) {
    GroupRegion Region(Step);
    if (Region.HasStrategy ||
        Seen.contains(
            Step.Nodes[Region.Pipelines.begin()->second[0].Node].Instruction))
      continue;
    llvm::DenseMap<unsigned, unsigned> NodeOf;
    for (auto [Index, Node] : llvm::enumerate(Step.Nodes))
      if (Node.Instruction != NewInstruction) {
        NodeOf[Node.Instruction] = Index;
        Seen.insert(Node.Instruction);
      }
    std::vector<unsigned> Order;
    for (unsigned Instruction : F.Blocks[Step.Block].After)
      if (Instruction != NewInstruction && NodeOf.contains(Instruction))
        Order.push_back(NodeOf[Instruction]);
    Visit(Region, Order);
  }
}

} // namespace miscount::groups
