// Records, after each stage of AMDGPU's scheduler, the register pressure that
// it believes beside the one that the live intervals give. The former is
// private, so this file is compiled without access control.
#include "harness/linked/StandIn.h"
#include "harness/linked/amdgpu/Recording.h"

#include "GCNSchedStrategy.h"
#include "SIMachineFunctionInfo.h"

using namespace llvm;

namespace miscount::linked {

namespace {

/// How many registers of each kind are live at each instruction. One counts
/// from its definition to its last use, both included.
class LiveCounts {
public:
  explicit LiveCounts(const GCNScheduleDAGMILive &DAG);

  GCNRegPressure mostIn(RegionBoundaries Region) const;

private:
  void add(const LiveInterval &Interval, unsigned Kind, LaneBitmask Lanes);
  unsigned positionOf(SlotIndex Slot) const {
    return lower_bound(Slots, Slot) - Slots.begin();
  }

  const LiveIntervals &Intervals;
  std::vector<SlotIndex> Slots;
  std::vector<std::array<int, GCNRegPressure::TOTAL_KINDS>> Counts;
};

} // namespace

void LiveCounts::add(const LiveInterval &Interval, unsigned Kind,
                     LaneBitmask Lanes) {
  SmallVector<std::pair<unsigned, unsigned>> Runs;
  auto Collect = [&](const LiveRange &Range) {
    for (const LiveRange::Segment &Part : Range)
      Runs.emplace_back(positionOf(Part.start.getBaseIndex()),
                        positionOf(Part.end));
  };
  if (!Interval.hasSubRanges())
    Collect(Interval);
  for (const LiveInterval::SubRange &Range : Interval.subranges())
    if ((Range.LaneMask & Lanes).any())
      Collect(Range);
  sort(Runs);
  unsigned Covered = 0;
  for (auto [From, To] : Runs)
    if (To > Covered) {
      ++Counts[std::max(From, Covered)][Kind];
      --Counts[Covered = To][Kind];
    }
}

LiveCounts::LiveCounts(const GCNScheduleDAGMILive &DAG) : Intervals(*DAG.LIS) {
  for (const MachineBasicBlock &Block : DAG.MF)
    for (const MachineInstr &MI : Block)
      if (!MI.isDebugOrPseudoInstr())
        Slots.push_back(Intervals.getInstructionIndex(MI).getBaseIndex());
  sort(Slots);
  Counts.resize(Slots.size() + 1);
  for (unsigned Index = 0; Index < DAG.MRI.getNumVirtRegs(); ++Index) {
    Register Reg = Register::index2VirtReg(Index);
    if (!Intervals.hasInterval(Reg) || DAG.MRI.reg_nodbg_empty(Reg))
      continue;
    // A register of 32 bits has two lanes.
    uint64_t Lanes = DAG.MRI.getMaxLaneMaskForVReg(Reg).getAsInteger();
    for (uint64_t Pair = 3; Pair && Pair <= (Lanes | 3); Pair <<= 2)
      if (Lanes & Pair)
        add(Intervals.getInterval(Reg),
            GCNRegPressure::getRegKind(Reg, DAG.MRI), LaneBitmask(Pair));
  }
  for (size_t Position = 1; Position < Counts.size(); ++Position)
    for (auto [Kind, Count] : enumerate(Counts[Position]))
      Count += Counts[Position - 1][Kind];
}

GCNRegPressure LiveCounts::mostIn(RegionBoundaries Region) const {
  GCNRegPressure Most;
  for (const MachineInstr &MI : make_range(Region.first, Region.second))
    if (!MI.isDebugOrPseudoInstr())
      for (auto [Kind, Count] : enumerate(Counts[positionOf(
               Intervals.getInstructionIndex(MI).getBaseIndex())]))
        Most.Value[Kind] = std::max<unsigned>(Most.Value[Kind], Count);
  return Most;
}

static RegisterCounts countsOf(const GCNRegPressure &Pressure) {
  return {Pressure.getSGPRNum(), Pressure.getArchVGPRNum(),
          Pressure.getAGPRNum()};
}

static unsigned excess(unsigned Used, unsigned Limit) {
  return Used - std::min(Used, Limit);
}

/// The last stage may erase the first instruction of a region, and leave its
/// bounds as they were. So they are found again from its end.
static std::vector<RegionBoundaries>
regionsOf(const GCNScheduleDAGMILive &DAG) {
  DenseMap<const void *, MachineBasicBlock *> ByEnd;
  for (MachineBasicBlock &Block : DAG.MF)
    ByEnd[Block.instr_end().getNodePtr()] = &Block;
  std::vector<RegionBoundaries> Regions;
  for (auto [First, End] : DAG.Regions) {
    MachineBasicBlock *Block =
        ByEnd.lookup(End.getInstrIterator().getNodePtr());
    Block = Block ? Block : End->getParent();
    auto Start = End;
    while (Start != First && Start != Block->begin() &&
           !std::prev(Start)->isCall() && !std::prev(Start)->isFakeUse() &&
           !DAG.TII->isSchedulingBoundary(*std::prev(Start), Block, DAG.MF))
      --Start;
    Regions.emplace_back(Start, End);
  }
  return Regions;
}

static SchedulerStage describe(const GCNScheduleDAGMILive &DAG,
                               StringRef Name) {
  SchedulerStage Stage{Name.str(), DAG.MFI.getOccupancy()};
  if (DAG.MFI.isMemoryBound() || DAG.MFI.needsWaveLimiter())
    Stage.TradesDownTo = DAG.MFI.getMinAllowedOccupancy();
  const GCNSubtarget &ST = DAG.ST;
  unsigned MostVGPRs = ST.getMaxNumVGPRs(DAG.MF),
           MostOfAKind = std::min(MostVGPRs, ST.getAddressableNumArchVGPRs()),
           MostSGPRs = ST.getMaxNumSGPRs(DAG.MF);
  LiveCounts Live(DAG);
  for (auto [Index, Bounds] : enumerate(regionsOf(DAG))) {
    if (Bounds.first == Bounds.second) {
      Stage.Regions.emplace_back();
      continue;
    }
    GCNRegPressure True = Live.mostIn(Bounds);
    Stage.Regions.push_back(
        {Recording::Current->BlockPositions.lookup(Bounds.first->getParent()),
         countsOf(Name.empty() ? True : DAG.Pressure[Index]), countsOf(True),
         True.getOccupancy(ST, DAG.MFI.getDynamicVGPRBlockSize()),
         excess(True.getSGPRNum(), MostSGPRs),
         std::max(excess(True.getVGPRNum(ST.hasGFX90AInsts()), MostVGPRs),
                  excess(True.getArchVGPRNum(), MostOfAKind) +
                      excess(True.getAGPRNum(), MostOfAKind)),
         hasNItemsOrLess(instructionsWithoutDebug(Bounds.first, Bounds.second),
                         1)});
  }
  return Stage;
}

static StringRef stageNameOf(const GCNScheduleDAGMILive &DAG) {
  switch (static_cast<GCNSchedStrategy &>(*DAG.SchedImpl).getCurrentStage()) {
  case GCNSchedStageID::OccInitialSchedule:
    return "initial";
  case GCNSchedStageID::UnclusteredHighRPReschedule:
    return "unclustered";
  case GCNSchedStageID::ClusteredLowOccupancyReschedule:
    return "low-occupancy";
  case GCNSchedStageID::PreRARematerialize:
    return "rematerialize";
  case GCNSchedStageID::ILPInitialSchedule:
    return "max-ilp";
  case GCNSchedStageID::MemoryClauseInitialSchedule:
    return "max-memory-clause";
  }
  return "later";
}

// LLVM has no run-time types, but an object starts with its table of methods.
extern const void *const
    StagedMethods[] asm("_ZTVN4llvm20GCNScheduleDAGMILiveE");

/// Null unless \p DAG runs stages, and is watched.
static GCNScheduleDAGMILive *withStages(ScheduleDAGInstrs *DAG) {
  constexpr unsigned HeaderWords = 2;
  return Recording::Current && *reinterpret_cast<const void *const *const *>(
                                   DAG) == StagedMethods + HeaderWords
             ? static_cast<GCNScheduleDAGMILive *>(DAG)
             : nullptr;
}

using Method = void(ScheduleDAGInstrs *);
MISCOUNT_STAND_IN(Method, watchedExitRegion, realExitRegion,
                  MISCOUNT_EXIT_REGION);
MISCOUNT_STAND_IN(Method, watchedFinishBlock, realFinishBlock,
                  MISCOUNT_FINISH_BLOCK);

/// Each stage leaves every region once, whether it schedules it or not.
void watchedExitRegion(ScheduleDAGInstrs *Self) {
  realExitRegion(Self);
  GCNScheduleDAGMILive *DAG = withStages(Self);
  if (DAG && !DAG->Pressure.empty() &&
      ++Recording::Current->RegionsLeft % DAG->Regions.size() == 0)
    Recording::Current->Result.Stages.push_back(
        describe(*DAG, stageNameOf(*DAG)));
}

/// The pass first goes through the blocks only to list their regions. Later, a
/// stage may still undo its work or change its claim before it ends with this.
void watchedFinishBlock(ScheduleDAGInstrs *Self) {
  realFinishBlock(Self);
  GCNScheduleDAGMILive *DAG = withStages(Self);
  if (!DAG)
    return;
  std::vector<SchedulerStage> &Stages = Recording::Current->Result.Stages;
  if (DAG->Pressure.empty() &&
      ++Recording::Current->BlocksListed == DAG->MF.size())
    Stages.push_back(describe(*DAG, ""));
  else if (!Stages.empty() && Stages.back().Name == "rematerialize")
    Stages.back() = describe(*DAG, "rematerialize");
  else if (!DAG->Pressure.empty() &&
           Recording::Current->RegionsLeft % DAG->Regions.size() == 0)
    Stages.back().ClaimedWaves = DAG->MFI.getOccupancy();
}

} // namespace miscount::linked
