// The model of an AMDGPU kernel: a few base addresses, and runs of accesses to
// them. It is lowered to IR, or straight to the MIR that a scheduler sees.
#pragma once

#include "cases/Draft.h"
#include <array>

namespace miscount {

struct KernelBase {
  enum SpaceKind : uint8_t {
    Global,
    Flat,
    /// Read by scalar loads, unless it is divergent.
    Constant,
    LDS,
    Scratch,
    Buffer,
    TypedBuffer,
    Image,
    /// Read by llvm.amdgcn.s.buffer.load, which is split if it is divergent.
    ScalarBuffer,
  };

  SpaceKind Space = Global;
  /// The address differs from lane to lane.
  bool IsDivergent = false;
  bool IsNoAlias = false;
  /// Points into the object of the base this many places earlier, if it can.
  uint8_t Aliases = 0;
  /// Picks among the space's ways of addressing.
  uint8_t Form = 0;
  /// In LDS, it is an array of its own, which LLVM gives an alias scope.
  bool IsArray = false;

  /// Whether a flat pointer may read and write an object of \p Other.
  static bool isWithinFlat(SpaceKind Other) {
    return Other == Global || Other == LDS || Other == Scratch;
  }

  void map(Fields &F) {
    F.number(1, Space, ScalarBuffer);
    F.flag(2, IsDivergent);
    F.flag(3, IsNoAlias);
    F.number(4, Aliases, 5);
    F.number(5, Form, 3);
    F.flag(6, IsArray);
  }
};

struct KernelStep {
  enum Kind : uint8_t {
    Load,
    Store,
    ReadModifyWrite,
    Arithmetic,
    Barrier,
    Fence,
    /// llvm.amdgcn.sched.barrier, which ends a region or only hints.
    SchedulingBarrier,
    /// Ends the open conditional block or loop, or else starts one.
    Branch,
    /// An MFMA or a WMMA that adds to the kernel's accumulator.
    MatrixMultiply,
    /// A value that costs little to make again where it is used.
    Constant,
    Transcendental,
    /// llvm.amdgcn.sched.group.barrier.
    GroupBarrier,
    /// llvm.amdgcn.iglp.opt.
    InterleaveHint,
    InlineAssembly,
    /// Instructions that are bundled before scheduling.
    Bundle,
    DebugValue,
    /// From global memory or a buffer, into the first LDS base from Base on.
    LoadToLDS,
    Call,
  };
  enum OrderKind : uint8_t { Unordered, Volatile, Monotonic, AcquireRelease };

  Kind What = Load;
  uint8_t Base = 0;
  uint8_t Width = 0;
  /// In dwords, or in units of its width for a narrower access.
  uint8_t Offset = 0;
  /// How many more accesses follow the first, each Gap past the one before.
  uint8_t Repeats = 0;
  uint8_t Gap = 0;
  bool Descends = false;
  OrderKind Order = Unordered;
  /// Values count back from the latest, and zero stands for none.
  uint8_t AddressFrom = 0, DataFrom = 0;
  uint8_t Variant = 0;
  /// Starts below its base, where the address space allows that.
  bool IsNegative = false;
  /// Unless zero, the mask of a SchedulingBarrier or a GroupBarrier.
  uint16_t Mask = 0;
  /// In a loop, takes turns between two halves of its object.
  bool Alternates = false;
  /// That of a Fence: workgroup, agent or system.
  uint8_t Scope = 0;
  /// A load from an image goes through a sampler.
  bool Samples = false;

  /// What that takes off each offset. It changes no alignment.
  unsigned bias() const { return IsNegative ? 256 : 0; }
  bool isAccess() const { return What <= ReadModifyWrite; }
  bool mayRepeat() const {
    return What <= Arithmetic ||
           (What >= MatrixMultiply && What <= Transcendental);
  }
  unsigned bytes() const;
  /// The byte offset of access number \p Index, if each has \p Bytes.
  unsigned offsetOf(unsigned Index, unsigned Bytes) const;

  void map(Fields &F) {
    F.number(1, What, Call);
    F.number(2, Base, 5);
    F.number(3, Width, 10);
    F.number(4, Offset, 255);
    F.number(5, Repeats, 255);
    F.number(6, Gap, 63);
    F.flag(7, Descends);
    F.number(8, Order, AcquireRelease);
    F.number(9, AddressFrom, 15);
    F.number(10, DataFrom, 15);
    F.number(11, Variant, 7);
    F.flag(12, IsNegative);
    F.number(13, Mask, 0x7FF);
    F.flag(14, Alternates);
    F.number(15, Scope, 2);
    F.flag(16, Samples);
  }
};

struct Kernel {
  enum LevelKind : uint8_t { IR, VirtualMIR, PhysicalMIR };

  std::vector<KernelBase> Bases;
  std::vector<KernelStep> Steps;
  LevelKind Level = IR;
  /// Positions in processors(), kernelSchedulers() and kernelOptions().
  uint8_t Processor = 0, Scheduler = 0;
  std::vector<uint8_t> Options;
  /// Only gfx10 and later have a choice.
  bool IsWave64 = false;
  bool UsesGlobalISel = false;
  /// Zero leaves each of these to LLVM.
  uint8_t ClusterDwords = 0, MinWaves = 0;
  /// Stores each unused result at the end, which keeps them all live.
  bool KeepsResults = false;
  /// PhysicalMIR: how far the registers for results stop short of the most.
  uint8_t RegisterShortage = 0;
  /// IR: it is a function that a kernel may call.
  bool IsCallee = false;
  /// IR: its accesses have TBAA tags, as clang gives them.
  bool HasTypeTags = false;

  bool has(KernelStep::Kind What) const {
    return llvm::any_of(
        Steps, [&](const KernelStep &Step) { return Step.What == What; });
  }
  const KernelBase &baseOf(const KernelStep &Step) const {
    return Bases[Step.Base % Bases.size()];
  }

  void map(Fields &F) {
    F.records(1, Bases, 1, 6);
    F.records(2, Steps, 1, 64);
    F.number(3, Level, PhysicalMIR);
    F.number(4, Processor, 63);
    F.number(5, Scheduler, 31);
    F.numbers(6, Options, 63, 6);
    F.flag(7, IsWave64);
    F.flag(8, UsesGlobalISel);
    F.number(9, ClusterDwords, 64);
    F.number(10, MinWaves, 8);
    F.flag(11, KeepsResults);
    F.number(12, RegisterShortage, 7);
    F.flag(13, IsCallee);
    F.flag(14, HasTypeTags);
  }
};

struct Processor {
  StringRef Name;
  unsigned Generation;
  /// The first release that generates code for all that a kernel can hold.
  unsigned Since;
  bool HasImages = true;
  /// Before that release, selecting a load to LDS dies for some processors.
  unsigned LoadsToLDSSince = 19;

  /// It is of the CDNA line, and multiplies matrices with MFMA.
  bool hasMFMA() const { return Generation == 9 && Name >= "gfx908"; }
  /// It has only wave32, and no typed buffers.
  bool isGfx125() const { return Name.starts_with("gfx125"); }
  bool loadsToLDS() const { return Generation == 9 || Generation == 10; }
  bool alignsTuples() const {
    return (hasMFMA() && Name != "gfx908") || isGfx125();
  }
};

/// Stored models hold positions in these three, so they only ever grow.
ArrayRef<Processor> processors();
/// Flags that pick a scheduler, each with the first release that has it.
ArrayRef<std::pair<StringRef, unsigned>> kernelSchedulers();
ArrayRef<StringRef> kernelOptions();

/// The mask of a SchedulingBarrier or a GroupBarrier step.
unsigned schedulingMask(const KernelStep &Step);
/// The operands of a GroupBarrier: its mask, size and pipeline.
std::array<unsigned, 3> groupOperands(const KernelStep &Step);
/// The operand of an InterleaveHint.
unsigned interleaveStrategy(const KernelStep &Step, const Capabilities &Caps);
/// The metadata of a kernel with debug values: !5 is the kernel, and !6 the
/// variable.
std::string kernelDebugInfo();
/// The attributes of the kernel's function, as in IR.
std::string kernelAttributes(const Kernel &K);

std::string lowerToIR(const Kernel &K, const Processor &Chip,
                      const Capabilities &Caps);
std::string lowerToMIR(const Kernel &K, const Processor &Chip,
                       const Capabilities &Caps);

Draft lowerKernel(const Node &Root, const Capabilities &Caps);

} // namespace miscount
