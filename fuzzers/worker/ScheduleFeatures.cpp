// The shapes of clusters, and what a scheduler moved past what.
#include "fuzzers/worker/Features.h"
#include "oracles/amdgpu/Clusters.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/xxhash.h"

namespace miscount {

static uint64_t featureOf(std::initializer_list<uint64_t> Parts) {
  return llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(Parts.begin()),
                            Parts.size() * sizeof(uint64_t)});
}

void collectScheduleFeatures(const ScheduleTrace &Trace, FeatureSink Sink) {
  enum : uint64_t { Size, Neighbours, Visits, Swap };
  for (const ScheduledFunction &F : Trace.Functions) {
    for (const ClusterStep &Step : F.Steps) {
      uint64_t Phase = F.IsAfterAllocation * 2 + Step.OfLoads;
      Sink(featureOf({Visits, Phase, uint64_t(llvm::bit_width(Step.Visit))}));
      for (const Cluster &Linked : clustersOf(Step))
        Sink(featureOf({Size, Phase, Linked.Members[0]->Family,
                        Linked.Members.size(), Linked.Bytes / 4}));
      for (const RegionEdge &Link : Step.Links) {
        const RegionAccess &A = Step.Accesses[Link.From],
                           &B = Step.Accesses[Link.To];
        Sink(featureOf({Neighbours, Phase, A.Family, B.Family, A.Bases.size(),
                        B.Bases.size(), A.Bytes == B.Bytes}));
      }
    }
    for (const ScheduledBlock &Block : F.Blocks)
      for (size_t At = 1; At < Block.After.size(); ++At)
        if (unsigned First = Block.After[At - 1], Second = Block.After[At];
            First > Second)
          Sink(featureOf({Swap, F.IsAfterAllocation,
                          First == NewInstruction
                              ? uint64_t(First)
                              : uint64_t(F.Instructions[First].Ordering),
                          F.Instructions[Second].Ordering}));
  }
}

} // namespace miscount
