#include "oracles/amdgpu/Clusters.h"
#include "support/Assert.h"
#include "llvm/ADT/IntEqClasses.h"
#include <map>

namespace miscount {

/// MIR keeps the limit in a field of its own, and ignores the attribute.
static StringRef limitInMIR(StringRef Module, StringRef Function) {
  auto Field = [](StringRef Document, StringRef Key) {
    return between(Document, Key, "\n").trim().trim("'\"");
  };
  for (StringRef Document : llvm::split(Module, "\n---"))
    if (Field(Document, "\nname:") == Function)
      return Field(Document, " maxMemoryClusterDWords:");
  return "";
}

ClusterLimits::ClusterLimits(const Case &C, const Harness &LLVM,
                             const ScheduledFunction &F, unsigned Bytes) {

  StringRef FunctionLimit = !LLVM.capabilities().ClusterLimitPerFunction ? ""
                            : C.IsMIR ? limitInMIR(C.Modules[0], F.Name)
                                      : F.ClusterDwords;
  unsigned Dwords = 0;
  if (Bytes)
    WithBase = WithoutBase = {Bytes / 4};
  else if (!FunctionLimit.consumeInteger(0, Dwords))
    WithBase = {Dwords};
}

bool comesFirstByAddress(const RegionAccess &A, const RegionAccess &B) {
  auto Precedes = [](const RegionAccess &Left, const RegionAccess &Right) {
    return std::lexicographical_compare(
        Left.Bases.begin(), Left.Bases.end(), Right.Bases.begin(),
        Right.Bases.end(), [](const BaseOperand &X, const BaseOperand &Y) {
          return std::tie(X.IsFrameIndex, X.Number) <
                 std::tie(Y.IsFrameIndex, Y.Number);
        });
  };
  return Precedes(A, B) || (!Precedes(B, A) && std::tie(A.Offset, A.Node) <
                                                   std::tie(B.Offset, B.Node));
}

bool Cluster::isMeasurable() const {
  return llvm::none_of(Members, [](const RegionAccess *Member) {
    return Member->Family == RegionAccess::Other;
  });
}

std::string Cluster::summary(const ClusterStep &Step) const {
  std::vector<std::string> Widths;
  for (const RegionAccess *Member : Members)
    Widths.push_back(cat(Member->Bytes));
  return cat(Members.size(), Step.OfLoads ? " loads of " : " stores of ",
             llvm::join(Widths, "+"), " = ", Bytes, " bytes");
}

std::vector<Cluster> clustersOf(const ClusterStep &Step) {
  llvm::IntEqClasses Classes(Step.Accesses.size());
  for (const RegionEdge &Link : Step.Links) {
    MISCOUNT_ASSERT(std::max(Link.From, Link.To) < Step.Accesses.size(),
                    "a link joins two accesses of its region");
    Classes.join(Link.From, Link.To);
  }
  Classes.compress();
  std::vector<Cluster> Clusters(Classes.getNumClasses());
  for (auto [Index, Access] : llvm::enumerate(Step.Accesses)) {
    Clusters[Classes[Index]].Members.push_back(&Access);
    Clusters[Classes[Index]].Bytes += Access.Bytes;
  }
  llvm::erase_if(Clusters,
                 [](const Cluster &Lone) { return Lone.Members.size() < 2; });
  for (Cluster &Linked : Clusters)
    llvm::sort(Linked.Members, [](const auto *A, const auto *B) {
      return comesFirstByAddress(*A, *B);
    });
  return Clusters;
}

std::vector<const ClusterStep *> finalSteps(const ScheduledFunction &F) {
  std::map<std::pair<unsigned, bool>, const ClusterStep *> Last;
  for (const ClusterStep &Step : F.Steps)
    if (!Step.Accesses.empty())
      Last[{Step.Region, !Step.OfLoads}] = &Step;
  auto Steps = llvm::make_second_range(Last);
  return {Steps.begin(), Steps.end()};
}

bool clustersFast(const ClusterStep &Step, const FlagList &Flags) {
  size_t Candidates =
      llvm::count_if(Step.Accesses, [&](const RegionAccess &Access) {
        return Access.Family != RegionAccess::Other &&
               (Step.OfLoads ? Access.Loads : Access.Stores);
      });
  return ForceFastPin.isOnIn(Flags) ||
         Candidates * Step.NodeCount / 1000 > FastThresholdPin.numberIn(Flags);
}

FinalOrder::FinalOrder(const ScheduledFunction &F)
    : AccessesBefore(F.Instructions.size()) {
  unsigned Count = 0;
  for (const ScheduledBlock &Block : F.Blocks)
    for (unsigned Position : Block.After)
      if (Position != NewInstruction) {
        AccessesBefore[Position] = Count;
        Count += F.Instructions[Position].AccessesMemory;
      }
}

unsigned FinalOrder::strangersWithin(const Cluster &Linked) const {
  unsigned First = ~0U, Last = 0;
  for (const RegionAccess *Member : Linked.Members) {
    if (Member->Instruction == NewInstruction)
      return 0;
    First = std::min(First, AccessesBefore[Member->Instruction]);
    Last = std::max(Last, AccessesBefore[Member->Instruction]);
  }
  unsigned Span = Last - First + 1, Count = Linked.Members.size();
  return Span > Count ? Span - Count : 0;
}

std::string whyNoSchedule(const Run &Compiled) {
  if (StringRef Why = Compiled.Seen.WhyUnwatched; !Why.empty())
    return cat("llc does not show its scheduler, and ", Why);
  if (!Compiled.finished())
    return "LLVM did not finish";
  return Compiled.Seen.Schedule.Functions.empty() ? "no machine scheduler ran"
                                                  : "";
}

} // namespace miscount
