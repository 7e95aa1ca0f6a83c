// What AMDGPU's machine schedulers were given and what they made of it. Nothing
// here is asked of the scheduler's own hooks, which are the code under test.
#pragma once

#include "support/Support.h"

namespace miscount {

/// Bytes that an instruction is certain to touch.
struct Footprint {
  /// Equal numbers within one block are equal addresses.
  unsigned Origin = 0;
  int64_t Offset = 0;
  uint64_t Bytes = 0;
  bool IsWrite = false;

  template <typename Archive> void fields(Archive &A) {
    A(Origin, Offset, Bytes, IsWrite);
  }
};

/// A register unit, or one lane of a virtual register.
using RegisterCell = uint64_t;

/// An instruction, or a whole bundle.
struct ScheduledInstruction {
  enum OrderingKind : uint8_t {
    /// Touches no memory, or only memory that never changes.
    Free,
    Plain,
    /// Volatile or atomic: keeps its order with others of the kind.
    Ordered,
    /// Keeps its order with every access.
    Fence,
    /// Keeps its order with every instruction.
    Boundary,
  };

  /// As in MIR, without flags, classes and implicit operands.
  std::string Text;
  OrderingKind Ordering = Free;
  bool AccessesMemory = false;
  /// The scheduler may replace it by a copy somewhere else.
  bool MayRematerialize = false;
  std::vector<RegisterCell> Reads, Writes;
  /// Cells that hold no value afterwards, whether written or not.
  std::vector<RegisterCell> Undefines;
  std::vector<Footprint> Footprints;
  /// The bits of a sched_barrier's mask that each name this instruction. Zero
  /// if its kind is unclear.
  unsigned MaskBits = 0;

  template <typename Archive> void fields(Archive &A) {
    A(Text, Ordering, AccessesMemory, MayRematerialize, Reads, Writes,
      Undefines, Footprints, MaskBits);
  }
};

/// The position of an instruction that the scheduler made itself.
constexpr unsigned NewInstruction = ~0U;

struct ScheduledBlock {
  /// As in printed MIR, such as "bb.2".
  std::string Name;
  /// Positions in ScheduledFunction::Instructions.
  std::vector<unsigned> Before, After;

  template <typename Archive> void fields(Archive &A) {
    A(Name, Before, After);
  }
};

struct BaseOperand {
  bool IsFrameIndex = false;
  int64_t Number = 0;
  unsigned SubRegister = 0;

  template <typename Archive> void fields(Archive &A) {
    A(IsFrameIndex, Number, SubRegister);
  }
};

/// An instruction of a region that may load or store.
struct RegionAccess {
  enum FamilyKind : uint8_t {
    /// Has no base, offset and width that clustering could go by.
    Other,
    LDS,
    /// The two-offset forms, such as ds_read2.
    LDSPair,
    Buffer,
    TypedBuffer,
    Image,
    Scalar,
    /// Flat, global and scratch.
    Flat,
  };

  /// The number in LLVM's "SU(n)".
  unsigned Node = 0;
  /// A position in ScheduledFunction::Instructions.
  unsigned Instruction = NewInstruction;
  std::string Text;
  FamilyKind Family = Other;
  bool Loads = false, Stores = false;
  std::vector<BaseOperand> Bases;
  int64_t Offset = 0;
  /// Its encoded offsets count in units of 64 elements.
  bool HasStride64 = false;
  /// The size of its data registers.
  unsigned Bytes = 0;
  /// Stands for the IR object and the address space; zero if unknown.
  unsigned Object = 0;
  /// The node that fast clustering groups it by, plus one; zero for none.
  unsigned ChainGroup = 0;
  /// An earlier step has already put it in a cluster.
  bool WasClustered = false;
  /// What it moves in memory, by its opcode; zero if that does not say.
  unsigned MemoryBytes = 0;
  /// Empty and zero without debug info.
  std::string File;
  unsigned Line = 0;

  template <typename Archive> void fields(Archive &A) {
    A(Node, Instruction, Text, Family, Loads, Stores, Bases, Offset,
      HasStride64, Bytes, Object, ChainGroup, WasClustered, MemoryBytes, File,
      Line);
  }
};

struct RegionEdge {
  unsigned From = 0, To = 0;

  template <typename Archive> void fields(Archive &A) { A(From, To); }
};

/// One run of the load or the store cluster mutation on one region.
struct ClusterStep {
  bool OfLoads = true;
  /// A position in ScheduledFunction::Blocks.
  unsigned Block = 0;
  /// The region's earliest access, which every visit to it shares.
  unsigned Region = 0;
  /// How many dependence graphs the pass had clustered before this one.
  unsigned Visit = 0;
  unsigned NodeCount = 0;
  std::vector<RegionAccess> Accesses;
  /// Between nodes, before the mutation ran.
  std::vector<RegionEdge> Dependences;
  /// The cluster edges that it added, between positions in Accesses.
  std::vector<RegionEdge> Links;

  template <typename Archive> void fields(Archive &A) {
    A(OfLoads, Block, Region, Visit, NodeCount, Accesses, Dependences, Links);
  }
};

struct GroupNode {
  struct Part {
    std::string Opcode;
    bool Loads = false, Stores = false;

    template <typename Archive> void fields(Archive &A) {
      A(Opcode, Loads, Stores);
    }
  };

  /// A position in ScheduledFunction::Instructions.
  unsigned Instruction = NewInstruction;
  std::string Text;
  /// The instruction, or those of its bundle.
  std::vector<Part> Parts;

  template <typename Archive> void fields(Archive &A) {
    A(Instruction, Text, Parts);
  }
};

/// One run of the group solver on a region that has a sched_group_barrier.
struct GroupStep {
  /// A position in ScheduledFunction::Blocks.
  unsigned Block = 0;
  /// In the order that the region had.
  std::vector<GroupNode> Nodes;
  /// Between nodes: the edges that the solver found and left, and its own.
  std::vector<RegionEdge> Dependences, Added;

  template <typename Archive> void fields(Archive &A) {
    A(Block, Nodes, Dependences, Added);
  }
};

/// The most registers of 32 bits that are live at once.
struct RegisterCounts {
  unsigned SGPRs = 0, VGPRs = 0, AGPRs = 0;

  template <typename Archive> void fields(Archive &A) {
    A(SGPRs, VGPRs, AGPRs);
  }
};

struct RegionPressure {
  /// A position in ScheduledFunction::Blocks.
  unsigned Block = 0;
  /// What the scheduler has noted, and what the live intervals say.
  RegisterCounts Believed, True;
  /// The waves that the true pressure allows, and the registers that it has
  /// beyond what the function may use.
  unsigned Waves = 0, ExcessSGPRs = 0, ExcessVGPRs = 0;
  /// It has one instruction, so no stage looks at it.
  bool IsLone = false;

  template <typename Archive> void fields(Archive &A) {
    A(Block, Believed, True, Waves, ExcessSGPRs, ExcessVGPRs, IsLone);
  }
};

/// A function as one stage of the scheduler has left it.
struct SchedulerStage {
  /// Empty for the function as the first stage has found it.
  std::string Name;
  /// The occupancy that later passes are told.
  unsigned ClaimedWaves = 0;
  /// The stage may go down to this for the sake of latency; zero if it may not.
  unsigned TradesDownTo = 0;
  std::vector<RegionPressure> Regions;

  template <typename Archive> void fields(Archive &A) {
    A(Name, ClaimedWaves, TradesDownTo, Regions);
  }
};

/// One function in one scheduler pass.
struct ScheduledFunction {
  std::string Name;
  bool IsAfterAllocation = false;
  /// The attribute amdgpu-max-memory-cluster-dwords; empty if it has none.
  std::string ClusterDwords;
  /// In the order they had before the pass.
  std::vector<ScheduledInstruction> Instructions;
  std::vector<ScheduledBlock> Blocks;
  std::vector<ClusterStep> Steps;
  std::vector<GroupStep> Groups;
  std::vector<SchedulerStage> Stages;

  /// The pass's name, as -stop-after takes it.
  StringRef pass() const {
    return IsAfterAllocation ? "postmisched" : "machine-scheduler";
  }
  template <typename Archive> void fields(Archive &A) {
    A(Name, IsAfterAllocation, ClusterDwords, Instructions, Blocks, Steps,
      Groups, Stages);
  }
};

/// A load or a store, as it is encoded and as its memory operands describe it.
struct EncodedAccess {
  std::string Text;
  /// The origin stands for the registers that make up the address.
  std::vector<Footprint> Encoded;
  /// The origin stands for an IR pointer, and is zero without
  /// one. An unknown size is zero too.
  std::vector<Footprint> Stated;
  /// An equal address may have another origin, or the reverse.
  bool HasUnclearAddress = false;

  template <typename Archive> void fields(Archive &A) {
    A(Text, Encoded, Stated, HasUnclearAddress);
  }
};

/// One function around the pass that merges neighbouring accesses.
struct MergeStep {
  std::string Function;
  std::vector<EncodedAccess> Before, After;

  /// The pass's name, as -stop-after takes it.
  static constexpr StringRef Pass = "si-load-store-opt";
  template <typename Archive> void fields(Archive &A) {
    A(Function, Before, After);
  }
};

/// One function around the pass that inserts waits, as MIR.
struct WaitStep {
  std::string Function, Before, After;

  static constexpr StringRef Pass = "si-insert-waitcnts";
  template <typename Archive> void fields(Archive &A) {
    A(Function, Before, After);
  }
};

/// LLVM's tools leave this empty.
struct ScheduleTrace {
  std::vector<ScheduledFunction> Functions;
  std::vector<MergeStep> Merges;
  std::vector<WaitStep> Waits;

  template <typename Archive> void fields(Archive &A) {
    A(Functions, Merges, Waits);
  }
};

} // namespace miscount
