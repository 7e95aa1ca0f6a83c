// A cluster's results are live at once, so LLVM limits its bytes. One version
// of the rule went by the number of loads instead (D83626). Widths here are the
// sizes of the data registers.
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/amdgpu/Clusters.h"
#include "support/Assert.h"

namespace miscount {

/// The link that took \p Linked past the limit.
static std::pair<const RegionAccess *, const RegionAccess *>
linkTooMany(const ClusterStep &Step, const Cluster &Linked,
            ClusterLimit Limit) {
  MISCOUNT_ASSERT(Linked.Members.size() > 1, "a cluster has two members");
  unsigned Count = 1, Bytes = Linked.Members[0]->Bytes;
  while (Count + 1 < Linked.Members.size() &&
         Limit.admits(Count + 1, Bytes + Linked.Members[Count]->Bytes))
    Bytes += Linked.Members[Count++]->Bytes;
  const RegionAccess *Last = Linked.Members[Count], *Partner = nullptr;
  for (const RegionEdge &Link : Step.Links) {
    const RegionAccess *From = &Step.Accesses[Link.From],
                       *To = &Step.Accesses[Link.To];
    const RegionAccess *Other = From == Last ? To : To == Last ? From : nullptr;
    if (Other && (!Partner || comesFirstByAddress(*Other, *Partner)))
      Partner = Other;
  }
  MISCOUNT_ASSERT(Partner, "each member of a cluster has a link");
  return {Partner, Last};
}

static const Rule
    OverLimitRule("cluster-bytes", "over-limit", Rule::Mirror,
                  "A cluster of n accesses keeps ceil(floor(bytes / n) / 4) * "
                  "n <= 8 dwords. LLVM has no option for the 8; a function's "
                  "own limit and --cluster-bytes are honoured.",
                  "SIInstrInfo::shouldClusterMemOps",
                  {FastThresholdPin, ForceFastPin});
static const Rule
    MixedWidthsRule("cluster-bytes", "mixed-widths", Rule::Mirror,
                    "A notice: the limit bounds the average width, so a "
                    "cluster that it admits holds more bytes than it names.",
                    "SIInstrInfo::shouldClusterMemOps");

static void checkCluster(const Run &Compiled, const ScheduledFunction &F,
                         const ClusterStep &Step, const Cluster &Linked,
                         ClusterLimit Limit, Verdict &Result) {
  Result.check();
  unsigned Count = Linked.Members.size();
  bool Admitted = Limit.admits(Count, Linked.Bytes);
  StringRef RuleName = Admitted ? MixedWidthsRule.Name : OverLimitRule.Name;
  if ((Admitted && Linked.Bytes <= Limit.bytes()) ||
      Result.hasReported(RuleName))
    return;
  auto [Partner, Last] = linkTooMany(Step, Linked, Limit);
  Result.report(inFunction(
      F.Name,
      {Admitted ? Finding::Notice : Finding::Bug, RuleName.str(), "",
       explain(cat(whereScheduled(F, Step.Block), ": the cluster from ",
                   Linked.Members[0]->Text),
               cat("at most ", Limit.bytes(), " bytes"),
               cat(Linked.summary(Step), ", which the rule counts as ",
                   ClusterLimit::charge(Count, Linked.Bytes) * 4,
                   Admitted ? " because it rounds the average width" : "")),
       linkWitness(Compiled, F, Step, *Partner, *Last, false)},
      {Limit.bytes()}, {Linked.Bytes}));
}

static Verdict check(Subject &Subj) {
  const Run &Compiled = runCodeGen(Subj.C, Subj.S);
  if (std::string Why = whyNoSchedule(Compiled); !Why.empty())
    return Verdict::notApplicable(Why);

  Verdict Result = Verdict::notApplicable("LLVM formed no cluster");
  for (const ScheduledFunction &F : Compiled.Seen.Schedule.Functions) {
    ClusterLimits Limits(Subj.C, Subj.S.LLVM, F, Subj.Settings.ClusterBytes);
    for (const ClusterStep &Step : F.Steps)
      for (const Cluster &Linked : clustersOf(Step)) {
        // Fast clustering can link two atomics again, and we do not see the
        // second link. This may then be only a part of a cluster, which need
        // not keep the limit on the average width.
        bool MayBePart = llvm::any_of(Linked.Members,
                                      [](const auto *Member) {
                                        return Member->WasClustered;
                                      }) &&
                         clustersFast(Step, Subj.C.Flags);
        if (Linked.isMeasurable() && !MayBePart)
          checkCluster(Compiled, F, Step, Linked, Limits.of(*Linked.Members[0]),
                       Result);
      }
  }
  return Result;
}

const Oracle &clusterBytesOracle() {
  static const Oracle Self{"cluster-bytes",
                           Topic::Schedules,
                           "Every cluster of loads or stores keeps the byte "
                           "bound, by the sizes of its registers.",
                           {Target::AMDGPUSched},
                           check};
  return Self;
}

} // namespace miscount
