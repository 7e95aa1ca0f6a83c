// The model of the target `codegen`: any graph, in which each decision goes by
// a fresh volatile load. Whatever weights it has are therefore true ones.
#pragma once

#include "cases/Draft.h"

namespace miscount {

struct FreshTest {
  enum Kind : uint8_t { Integer, Bit, Float, Not, And, Or };

  Kind What = Integer;
  /// The predicate and the constant.
  uint8_t Variant = 0;
  /// The parts are joined by a select, as for `&&` and `||`.
  bool IsLogical = false;
  std::vector<FreshTest> Parts;

  void map(Fields &F) {
    F.number(1, What, Or);
    F.number(2, Variant, 63);
    F.flag(3, IsLogical);
    if (What >= Not)
      F.records(4, Parts, What == Not ? 1 : 2, What == Not ? 1 : 2);
  }
};

struct Action {
  enum Kind : uint8_t {
    /// Of a function of its own, unless Variant names one that others call too.
    Call,
    Store,
    Arithmetic,
    // The selects differ in what a back end makes of them.
    Select,
    FloatSelect,
    LoadSelect,
    DivisionSelect,
    // These get branches without weights in some back end.
    CountZeros,
    CompareMemory,
    Divide,
    Atomic,
  };

  Kind What = Call;
  uint8_t Variant = 0;
  uint32_t Taken = 0, Untaken = 0;

  void map(Fields &F) {
    F.number(1, What, Atomic);
    F.number(2, Variant, 7);
    F.number(3, Taken, UINT32_MAX);
    F.number(4, Untaken, UINT32_MAX);
  }
};

struct Way {
  /// A position among the blocks after the entry.
  uint8_t Target = 0;
  uint32_t Weight = 0;
  /// How many values lie between this case and the one before.
  uint16_t Gap = 0;

  void map(Fields &F) {
    F.number(1, Target, 63);
    F.number(2, Weight, UINT32_MAX);
    F.number(3, Gap, UINT16_MAX);
  }
};

struct BranchingBlock {
  enum EndingKind : uint8_t {
    Jump,
    Branch,
    /// The first way is the default.
    Switch,
    /// A switch whose default is unreachable.
    CoveredSwitch,
    IndirectBranch,
    Invoke,
    Return,
    TailCall,
    Abort,
  };

  std::vector<Action> Actions;
  EndingKind Ending = Jump;
  FreshTest Test;
  std::vector<Way> Ways;
  /// The way that is made to lead forward, so that the function returns.
  uint8_t Forward = 0;
  /// A switch's width and first value, or the function that the ending calls.
  uint8_t Variant = 0;
  bool LacksWeights = false;

  void map(Fields &F) {
    F.records(1, Actions, 0, 6);
    F.number(2, Ending, Abort);
    if (Ending == Branch)
      F.record(3, Test);
    if (Ending < Return)
      F.records(4, Ways, Ending == Jump ? 1 : 2,
                Ending == Jump                         ? 1
                : Ending == Branch || Ending == Invoke ? 2
                                                       : 32);
    F.number(5, Forward, 31);
    F.number(6, Variant, 15);
    F.flag(7, LacksWeights);
  }
};

struct Branching {
  enum MachineKind : uint8_t {
    X86,
    AArch64,
    Neoverse,
    Skylake,
    I686,
    GFX9,
    GFX10,
  };
  enum SizeKind : uint8_t { ForSpeed, OptSize, MinSize };

  /// The last one returns.
  std::vector<BranchingBlock> Blocks;
  MachineKind Machine = X86;
  SizeKind Size = ForSpeed;
  /// Positions in branchingOptions().
  std::vector<uint8_t> Options;
  /// A value goes through all blocks, by phis.
  bool HasPhis = false;
  /// The module has a profile summary, by which some blocks are cold.
  bool HasSummary = false;
  /// On a GPU, the lanes of a wave go different ways.
  bool IsDivergent = false;

  bool isForGPU() const { return Machine >= GFX9; }
  void map(Fields &F) {
    F.records(1, Blocks, 2, 24);
    F.number(2, Machine, GFX10);
    F.number(3, Size, MinSize);
    F.numbers(4, Options, 63, 5);
    F.flag(5, HasPhis);
    F.flag(6, HasSummary);
    F.flag(7, IsDivergent);
  }
};

/// Each may be several, with blanks between them.
ArrayRef<StringRef> branchingOptions();

std::string lowerToIR(const Branching &Program);
Draft lowerBranching(const Node &Root, const Capabilities &Caps);

} // namespace miscount
