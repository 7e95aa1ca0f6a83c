// A sched_group_barrier asks for so many instructions of a kind, after those of
// the barriers before it. LLVM's solver says which it has chosen with an edge
// from each to its barrier.
#include "formats/amdgpu/Opcodes.h"
#include "oracles/FindingDetails.h"
#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "oracles/amdgpu/SchedulerWitness.h"
#include "oracles/amdgpu/groups/Hints.h"

namespace miscount {

using namespace groups;

static const Rule WrongKindRule("sched-groups", "wrong-kind", Rule::Invariant,
                                "Each member of a group is of a kind that its "
                                "mask names, and stands before its barrier.");
static const Rule SizeRule("sched-groups", "size", Rule::Invariant,
                           "A group has no more members than it asks for, and "
                           "no fewer while one of its kind is in no group.");
static const Rule OrderRule("sched-groups", "order", Rule::Invariant,
                            "The solver orders the members of each two groups "
                            "unless a dependence does, and nothing else.");
static const Rule UnmetRule("sched-groups", "unmet", Rule::Invariant,
                            "A notice: the schedule lacks groups, though "
                            "another would have them all.");
static const Rule InfeasibleRule("sched-groups", "infeasible", Rule::Invariant,
                                 "A notice: no schedule has all the groups.");

namespace {

constexpr unsigned NoGroup = ~0U;

class GroupChecker {
public:
  GroupChecker(const Run &Compiled, const ScheduledFunction &F,
               const GroupRegion &Region, Verdict &Result)
      : Compiled(Compiled), F(F), Region(Region), Result(Result) {}

  void checkSolver();
  void checkHints(ArrayRef<unsigned> Order, bool KnowsDependences);
  void checkForcedOrder(ArrayRef<unsigned> Order);

private:
  /// For each node, its position in \p Groups or NoGroup.
  std::vector<unsigned> membersOf(const Pipeline &Groups) const;
  void checkMembers(const Pipeline &Groups, ArrayRef<unsigned> GroupOf);
  void checkOrder(ArrayRef<std::vector<unsigned>> GroupsOf);
  void report(const Rule &Broken, StringRef Place, unsigned Node,
              StringRef Expected, StringRef Actual);
  Finding finding(const Rule &Broken, StringRef Place,
                  std::string Message) const;

  const Run &Compiled;
  const ScheduledFunction &F;
  const GroupRegion &Region;
  Verdict &Result;
  /// The exact solver may leave an instruction out, where that costs less.
  bool IsGreedy = llvm::none_of(Compiled.Asked.Flags, [](StringRef Flag) {
    return Flag.contains("igrouplp-exact");
  });
};

} // namespace

static std::string nameOf(const Pipeline &Groups, unsigned Index) {
  return cat("group ", Index + 1, " (", Groups[Index].text(), ")");
}

static StringRef familyOf(const GroupNode &Node) {
  StringRef Name = Node.Parts[0].Opcode;
  return amdgpu::isLoadToLDS(Name)      ? "load-to-lds"
         : Node.Parts.size() > 1        ? "bundle"
         : amdgpu::isVectorMemory(Name) ? "vector-memory"
         : Name.starts_with("DS_")      ? "lds"
         : Name.starts_with("V_")       ? "vector"
                                        : "scalar";
}

/// A right solver gives another schedule, so the witness forbids this one.
Finding GroupChecker::finding(const Rule &Broken, StringRef Place,
                              std::string Message) const {
  llvm::DenseMap<unsigned, StringRef> Opcodes;
  for (const GroupNode &Node : Region.Step.Nodes)
    if (Node.Instruction != NewInstruction)
      Opcodes[Node.Instruction] = Node.Parts[0].Opcode;
  std::vector<StringRef> Order;
  for (unsigned Instruction : F.Blocks[Region.Step.Block].After)
    if (Instruction != NewInstruction && Opcodes.contains(Instruction))
      Order.push_back(Opcodes[Instruction]);
  constexpr size_t LongestPattern = 64;
  Order.resize(std::min(Order.size(), LongestPattern));
  return inFunction(
      F.Name, {Finding::Bug,
               Broken.name(),
               Place.str(),
               std::move(Message),
               {stoppedAfter(Compiled, F.pass()),
                {"CHECK-NOT: " + llvm::join(Order, "{{.*[[:space:]].*}}")}}});
}

void GroupChecker::report(const Rule &Broken, StringRef Place, unsigned Node,
                          StringRef Expected, StringRef Actual) {
  Result.report(finding(Broken, Place,
                        explain(cat(whereScheduled(F, Region.Step.Block),
                                    ":\n    ", Region.textOf(Node)),
                                Expected, Actual)));
}

/// A member has edges to the barriers of the later groups too.
std::vector<unsigned> GroupChecker::membersOf(const Pipeline &Groups) const {
  std::vector<unsigned> GroupOf(Region.Step.Nodes.size(), NoGroup),
      OfBarrier = GroupOf;
  for (auto [Index, Each] : llvm::enumerate(Groups))
    OfBarrier[Each.Node] = Index;
  for (const RegionEdge &Edge : Region.Step.Added)
    GroupOf[Edge.From] = std::min(GroupOf[Edge.From], OfBarrier[Edge.To]);
  return GroupOf;
}

void GroupChecker::checkMembers(const Pipeline &Groups,
                                ArrayRef<unsigned> GroupOf) {
  for (auto [Index, Wanted] : llvm::enumerate(Groups)) {
    unsigned Members = llvm::count(GroupOf, Index);
    Result.check({}, 1 + Members);
    if (Members > Wanted.Size)
      report(SizeRule, "overfull", Wanted.Node,
             cat("at most ", Wanted.Size, " members"), cat(Members));
    for (auto [Node, Own] : llvm::enumerate(GroupOf))
      if (Own == Index && !Region.mayBelong(Node, Wanted))
        report(WrongKindRule, familyOf(Region.Step.Nodes[Node]), Node,
               "in a group of its kind, or in none",
               "in " + nameOf(Groups, Index));
      else if (Own == NoGroup && Members < Wanted.Size && IsGreedy &&
               Region.belongs(Node, Wanted))
        report(SizeRule, cat("left-out-", familyOf(Region.Step.Nodes[Node])),
               Node, cat("in ", nameOf(Groups, Index), ", which has ", Members),
               "in no group");
  }
}

void GroupChecker::checkOrder(ArrayRef<std::vector<unsigned>> GroupsOf) {
  const GroupStep &Step = Region.Step;
  Reach Later = reachThrough(Step.Nodes.size(), {Step.Dependences, Step.Added});
  Result.check();
  for (ArrayRef<unsigned> GroupOf : GroupsOf)
    for (auto [First, Own] : llvm::enumerate(GroupOf))
      for (unsigned Second = 0; Own != NoGroup && Second < GroupOf.size();
           ++Second)
        if (GroupOf[Second] != NoGroup && Own < GroupOf[Second] &&
            !Later[First][Second] && !Later[Second][First])
          return report(OrderRule, "missing", First,
                        cat("before ", Region.textOf(Second),
                            ", which is in a later group"),
                        "nothing orders the two");
  for (const RegionEdge &Edge : Step.Added) {
    auto IsWanted = [&](ArrayRef<unsigned> GroupOf) {
      return GroupOf[Edge.To] != NoGroup &&
             GroupOf[Edge.From] < GroupOf[Edge.To];
    };
    if (IsGreedy && !Region.textOf(Edge.From).starts_with("SCHED_") &&
        !Region.textOf(Edge.To).starts_with("SCHED_") &&
        llvm::none_of(GroupsOf, IsWanted))
      return report(OrderRule, "stray", Edge.From,
                    "ordered only before the members of later groups",
                    cat("also before ", Region.textOf(Edge.To)));
  }
}

void GroupChecker::checkSolver() {
  if (Region.HasStrategy)
    return Result.leaveUndecided("an iglp_opt adds groups of its own",
                                 {F.Name});
  std::vector<std::vector<unsigned>> GroupsOf;
  for (const auto &[Id, Groups] : Region.Pipelines)
    checkMembers(Groups, GroupsOf.emplace_back(membersOf(Groups)));
  checkOrder(GroupsOf);
}

void GroupChecker::checkHints(ArrayRef<unsigned> Order, bool KnowsDependences) {
  for (const auto &[Id, Groups] : Region.Pipelines) {
    HintOutcome Outcome = judgeHints(Region, Groups, Order);
    if (Outcome.Kind == HintOutcome::Undecided ||
        (Outcome.Kind == HintOutcome::Infeasible && !KnowsDependences)) {
      Result.leaveUndecided("no schedule for the groups was found or ruled out",
                            {F.Name});
      continue;
    }
    Result.check();
    if (Outcome.Kind == HintOutcome::Met)
      continue;
    bool IsUnmet = Outcome.Kind == HintOutcome::Unmet;
    Finding Found = finding(
        IsUnmet ? UnmetRule : InfeasibleRule, "",
        cat(explain(cat(whereScheduled(F, Region.Step.Block), ", sync id ", Id),
                    cat("all ", Groups.size(), " groups"),
                    cat(Outcome.Missing.size(), " not formed, the first being ",
                        nameOf(Groups, Outcome.Missing[0]))),
            "\n  ", Outcome.Proof));
    Found.Kind = Finding::Notice;
    Found.WhyNotice = IsUnmet ? "the solver is a heuristic"
                              : "the groups ask for what cannot be";
    Result.report(std::move(Found));
  }
}

/// With room for all and one group of a kind, the solver has no choice.
void GroupChecker::checkForcedOrder(ArrayRef<unsigned> Order) {
  if (Region.Pipelines.size() != 1)
    return;
  const Pipeline &Groups = Region.Pipelines.begin()->second;
  std::vector<std::pair<unsigned, unsigned>> Members;
  for (unsigned Node : Order) {
    auto MayTake = [&](const Group &To) { return Region.mayBelong(Node, To); };
    const Group *Own = llvm::find_if(ArrayRef(Groups), MayTake);
    if (llvm::count_if(Groups, MayTake) == 1 && Region.belongs(Node, *Own))
      Members.emplace_back(Node, Own - Groups.data());
  }
  Reach Later =
      reachThrough(Region.Step.Nodes.size(), {Region.Step.Dependences});
  std::optional<std::pair<unsigned, unsigned>> Swapped;
  for (auto [Position, First] : llvm::enumerate(Members))
    for (auto Second : llvm::drop_begin(Members, Position))
      if (First.second > Second.second) {
        if (Later[First.first][Second.first])
          return;
        Swapped = Swapped.value_or(std::pair(First.first, Second.first));
      }
  Result.check();
  if (Swapped)
    report(WrongKindRule, familyOf(Region.Step.Nodes[Swapped->first]),
           Swapped->first,
           cat("after ", Region.textOf(Swapped->second),
               ", once each group has room for all of its kind"),
           "before it, as if it were in that one's group");
}

/// \p MIR with one group for each mask, and room in it for a whole region.
static std::string withRoomyGroups(StringRef MIR) {
  constexpr StringRef Barrier = "SCHED_GROUP_BARRIER ";
  std::string Text;
  std::set<uint64_t> Masks;
  for (StringRef Line : llvm::split(MIR, '\n')) {
    auto [Front, Operands] = Line.split(Barrier);
    if (Line.ltrim().starts_with("bb."))
      Masks.clear();
    uint64_t Mask = leadingNumber(Operands);
    Text += Operands.empty()
                ? cat(Line, "\n")
                : cat(Front, Barrier, Masks.insert(Mask).second ? Mask : 0,
                      ", 100000,", Operands.split(',').second.split(',').second,
                      "\n");
  }
  return Text;
}

/// The tools do not show the solver's choice, so a twin takes it away.
static void checkWithTools(const Run &Compiled, Session &S, Verdict &Result) {
  auto Printed = printAround("machine-scheduler", Compiled, S);
  if (!Printed)
    return;
  for (const ScheduledFunction &F : readPrintedGroups(
           Printed->Before.Seen.Output, Printed->After.Seen.Output))
    forEachFinalRegion(F, [&](const GroupRegion &Region, auto Order) {
      GroupChecker(Compiled, F, Region, Result).checkHints(Order, false);
    });
  Job Roomy = Printed->After.Asked;
  Roomy.Modules = {withRoomyGroups(Printed->Before.Seen.Output)};
  Roomy.IsMIR = true;
  Roomy.Flags.remove("stop-after");
  Roomy.Flags.set("-run-pass=machine-scheduler");
  const Run &Twin = S.run(Roomy);
  // Under pressure, the scheduler may go back to the order that it was given.
  constexpr size_t LargestRelaxedRegion = 32;
  for (const ScheduledFunction &F :
       readPrintedGroups(Roomy.Modules[0], Twin.Seen.Output))
    forEachFinalRegion(F, [&](const GroupRegion &Region, auto Order) {
      if (llvm::is_sorted(Order) && Order.size() > LargestRelaxedRegion)
        Result.leaveUndecided("the scheduler has kept the order that it found");
      else
        GroupChecker(Twin, F, Region, Result).checkForcedOrder(Order);
    });
}

static Verdict check(Subject &Subj) {
  const Run &Compiled = runCodeGen(Subj.C, Subj.S);
  Verdict Result =
      Verdict::notApplicable("no region has a sched_group_barrier");
  StringRef Text = Subj.C.Modules[0];
  if (!Compiled.Seen.WhyUnwatched.empty() &&
      (Text.contains("sched.group.barrier") || Text.contains("SCHED_GROUP"))) {
    Result.Reason = "llc does not show the regions of these groups";
    checkWithTools(Compiled, Subj.S, Result);
  }
  for (const ScheduledFunction &F : Compiled.Seen.Schedule.Functions) {
    for (const GroupStep &Step : F.Groups)
      GroupChecker(Compiled, F, GroupRegion(Step), Result).checkSolver();
    forEachFinalRegion(F, [&](const GroupRegion &Region, auto Order) {
      GroupChecker(Compiled, F, Region, Result).checkHints(Order, true);
    });
  }
  return Result;
}

const Oracle &schedGroupsOracle() {
  static const Oracle Self{"sched-groups",
                           Topic::Schedules,
                           "Each sched_group_barrier gets instructions of its "
                           "kind, as many as it asks for, and in its turn.",
                           {Target::AMDGPUSched},
                           check,
                           /*WorksWithTools=*/true};
  return Self;
}

} // namespace miscount
