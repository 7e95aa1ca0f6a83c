// The oracles of amdgpu-sched, and the kernels' part of same-code.
#include "tests/rules/Demonstration.h"
#include <algorithm>

namespace miscount::test {

static Fault inClusterSteps(std::function<void(ClusterStep &)> Change) {
  return afterEachRun([Change](const Job &, Observation &Result) {
    for (ScheduledFunction &F : Result.Schedule.Functions)
      llvm::for_each(F.Steps, Change);
  });
}

/// Clustering links each access to the next if \p Accepts them, and no others.
static Fault linksIf(bool (*Accepts)(const RegionAccess &,
                                     const RegionAccess &)) {
  return inClusterSteps([Accepts](ClusterStep &Step) {
    Step.Links.clear();
    for (unsigned Next = 1; Next < Step.Accesses.size(); ++Next)
      if (Step.OfLoads && Accepts(Step.Accesses[Next - 1], Step.Accesses[Next]))
        Step.Links.push_back({Next - 1, Next});
  });
}

static bool areLoads(const RegionAccess &A, const RegionAccess &B) {
  return A.Loads && B.Loads;
}

static bool areOfOneFamily(const RegionAccess &A, const RegionAccess &B) {
  return A.Family == B.Family;
}

static Fault inSchedules(void (*Change)(std::vector<unsigned> &Order)) {
  return afterEachRun([Change](const Job &, Observation &Result) {
    for (ScheduledFunction &F : Result.Schedule.Functions)
      for (ScheduledBlock &Block : F.Blocks)
        if (!Block.After.empty())
          Change(Block.After);
  });
}

/// Changes each access that comes out of the pass that merges them.
static Fault inMergedAccesses(void (*Change)(EncodedAccess &)) {
  return afterEachRun([Change](const Job &, Observation &Result) {
    for (MergeStep &Step : Result.Schedule.Merges)
      llvm::for_each(Step.After, Change);
  });
}

static void emitNopForDebugValues(const Job &J, Observation &Result) {
  if (StringRef(J.Modules.at(0)).contains("call void @llvm.dbg.value"))
    Result.Output += "\ts_nop 0\n";
}

static void emitNopForMatrixBit(const Job &J, Observation &Result) {
  constexpr uint64_t MatrixBit = 8;
  StringRef Operand =
      StringRef(J.Modules.at(0)).split("sched.barrier(i32 ").second;
  if (leadingNumber(Operand) & MatrixBit)
    Result.Output += "\ts_nop 0\n";
}

static void drainAtEachWait(const Job &, Observation &Result) {
  for (WaitStep &Step : Result.Schedule.Waits) {
    std::string Text;
    for (StringRef Line : llvm::split(Step.After, '\n'))
      Text += cat(Line.starts_with("S_WAITCNT ") ? "S_WAITCNT 0" : Line, "\n");
    Step.After = Text;
  }
}

static Fault inGroups(void (*Change)(GroupStep &)) {
  return afterEachRun([Change](const Job &, Observation &Result) {
    for (ScheduledFunction &F : Result.Schedule.Functions)
      llvm::for_each(F.Groups, Change);
  });
}

/// Changes what the first stage of the scheduler has left.
static Fault inStages(void (*Change)(SchedulerStage &)) {
  return afterEachRun([Change](const Job &, Observation &Result) {
    for (ScheduledFunction &F : Result.Schedule.Functions)
      if (F.Stages.size() > 1)
        Change(F.Stages[1]);
  });
}

Demonstrations amdgpuDemonstrations() {
  CaseSource Kernels = generated(Target::AMDGPUSched);
  auto Stored = [](const std::string &File) {
    return regression(Target::AMDGPUSched, File)
        .withFlag("-mtriple=amdgcn-amd-amdhsa")
        .withFlag("-mcpu=gfx900");
  };
  Fault SchedulesBackwards = inSchedules([](std::vector<unsigned> &Order) {
    std::reverse(Order.begin(), Order.end());
  });
  return {
      {"cluster-bytes/over-limit", Kernels, linksIf(areLoads)},
      {"cluster-bytes/mixed-widths", Stored("mixed-widths.ll")},

      {"cluster-members/wrong-direction", Kernels, linksIf(areOfOneFamily)},
      {"cluster-members/different-bases", Kernels, linksIf(areLoads)},
      // Fast clustering does not test for dependences, and the other kind does
      // not keep to one chain.
      {"cluster-members/dependent", Kernels,
       actsAsIfGiven(Job::Compile, "-force-fast-cluster")},
      {"cluster-members/different-chains",
       Kernels.withFlag("-force-fast-cluster"),
       ignoresOption("force-fast-cluster")},
      {"cluster-members/neighbours-unlinked", Kernels,
       inClusterSteps([](ClusterStep &Step) { Step.Links.clear(); })},
      {"cluster-members/stride-64-offset",
       Stored("stride-64.mir").withFlag("-run-pass=machine-scheduler")},
      {"cluster-members/torn-apart", Kernels},

      {"schedule-order/lost-instruction", Kernels,
       inSchedules([](std::vector<unsigned> &Order) {
         Order.erase(Order.begin() + Order.size() / 2);
       })},
      {"schedule-order/register-dependence", Kernels, SchedulesBackwards},
      {"schedule-order/crossed-boundary", Kernels, SchedulesBackwards},
      {"schedule-order/ordered-accesses", Kernels, SchedulesBackwards},
      {"schedule-order/aliasing-accesses", Kernels, SchedulesBackwards},
      {"schedule-order/barrier-mask", Kernels, SchedulesBackwards},

      {"memory-operands/size", Kernels,
       inMergedAccesses([](EncodedAccess &Access) {
         for (Footprint &Part : Access.Stated)
           Part.Bytes *= 2;
       })},
      {"memory-operands/offset", Kernels,
       inMergedAccesses([](EncodedAccess &Access) {
         for (Footprint &Part : Access.Stated)
           Part.Offset = 0;
       })},
      {"memory-operands/merged-bytes", Kernels,
       inMergedAccesses(
           [](EncodedAccess &Access) { Access.Encoded.back().Offset += 4; })},

      {"waits/too-weak", knownBug("writeback-not-awaited")},
      {"waits/too-strict", Kernels, afterEachRun(drainAtEachWait)},
      {"waits/needless", Kernels},

      {"sched-groups/wrong-kind", Kernels, inGroups([](GroupStep &Step) {
         for (GroupNode &Node : Step.Nodes)
           Node.Parts = {{"S_LOAD_DWORD_IMM", true}};
       })},
      {"sched-groups/size", Kernels,
       inGroups([](GroupStep &Step) { Step.Added.clear(); })},
      {"sched-groups/order", Kernels, inGroups([](GroupStep &Step) {
         llvm::erase_if(Step.Added, [&](const RegionEdge &Edge) {
           return Step.Nodes[Edge.To].Parts[0].Opcode != "SCHED_GROUP_BARRIER";
         });
       })},
      {"sched-groups/unmet",
       Stored("unmet-groups.ll").withFlag("-mcpu=gfx1100")},
      {"sched-groups/infeasible", Kernels},

      {"occupancy/pressure", Kernels, inStages([](SchedulerStage &Stage) {
         ++Stage.Regions[0].Believed.VGPRs;
       })},
      {"occupancy/lost-waves", Kernels,
       inStages([](SchedulerStage &Stage) { Stage.Regions[0].Waves = 1; })},
      {"occupancy/more-spills", Kernels,
       inStages([](SchedulerStage &Stage) { ++Stage.Regions[0].ExcessVGPRs; })},
      {"occupancy/claimed-waves", knownBug("stage-guesses-occupancy")},

      {"same-code/debug-values", Kernels, afterEachRun(emitNopForDebugValues)},
      {"same-code/idle-mask-bit", Kernels, afterEachRun(emitNopForMatrixBit)},
  };
}

} // namespace miscount::test
