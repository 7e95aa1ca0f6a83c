// The model of a program for sample PGO, and of how it was trained and built.
// Every value is valid: lowering takes indices modulo what exists.
#pragma once

#include "cases/Draft.h"

namespace miscount {

struct Operation {
  enum Kind : uint8_t {
    /// A volatile store, which no pass removes.
    Work,
    CallExternal,
    CallDirect,
    CallIndirect,
    /// Repeats an earlier call of the function, location and all.
    CopyCall,
    Intrinsic,
    /// A plain store, which passes may move, merge or drop.
    Store,
    /// Arithmetic on a plain load, which passes may hoist or sink.
    Compute,
    /// Uses the result of an external, a pure or an indirect call.
    CallForResult,
    /// An indirect call with a kcfi or a ptrauth bundle.
    CallWithBundle,
  };
  enum Placement : uint8_t {
    NewLine,
    SameLine,
    Discriminated,
    Duplicated,
    LineZero,
    Nowhere,
    /// Shares the line of an earlier block.
    EarlierLine,
    /// Has a high bit of the base discriminator.
    WidelyDiscriminated,
  };
  enum TailKind : uint8_t { Plain, Tail, NoTail };

  Kind What = Work;
  /// Picks the callee, the call to copy or the value to store.
  uint8_t Operand = 0;
  Placement Where = NewLine;
  TailKind Marker = Plain;

  bool isCall() const {
    return What != Work && What != Intrinsic && What != Store &&
           What != Compute;
  }

  void map(Fields &F) {
    F.number(1, What, CallWithBundle);
    F.number(2, Operand, 15);
    F.number(3, Where, WidelyDiscriminated);
    F.number(4, Marker, NoTail);
  }
};

struct ProgramBlock {
  enum ExitKind : uint8_t {
    /// Goes on to the next block; the last one returns.
    FallThrough,
    Return,
    Jump,
    Branch,
    Switch,
    Invoke,
    MustTailCall,
    Unreachable,
  };
  /// Control flow around the operations that invites a pass to act on them.
  enum BaitKind : uint8_t {
    NoBait,
    Unrollable,
    Threadable,
    Splittable,
    /// Both arms of a branch hold the operations, for hoisting and sinking.
    Mergeable,
    /// Both arms hold nothing else, and compute the same value for a phi.
    Twinned,
    /// The operations lie in an arm of their own, for outlining.
    Outlinable,
    /// Some forty blocks follow on one line, as from a large macro. Their
    /// numbers fill the top bit of an FS pass.
    Expanded,
  };

  std::vector<Operation> Operations;
  ExitKind Exit = FallThrough;
  /// Distances past the next block, wrapping around to the second block.
  std::vector<uint8_t> Successors;
  BaitKind Bait = NoBait;
  /// A trip count or a callee.
  uint8_t Operand = 0;
  /// Branches on the function's argument, which passes can reason about.
  bool TestsArgument = false;
  /// Leaves its edges without blocks of their own.
  bool KeepsCriticalEdges = false;
  /// Has weights before any profile is loaded, if not zero.
  uint8_t GivenWeight = 0;
  /// Has no code but its operations, so passes can empty it or merge it away.
  bool IsThin = false;

  void map(Fields &F) {
    F.records(1, Operations, 0, 6);
    F.number(2, Exit, Unreachable);
    F.numbers(3, Successors, 31, 6);
    F.number(4, Bait, Expanded);
    F.number(5, Operand, 15);
    F.flag(6, TestsArgument);
    F.flag(7, KeepsCriticalEdges);
    F.number(8, GivenWeight, 100);
    F.flag(9, IsThin);
  }
};

struct ProgramFunction {
  enum NameKind : uint8_t {
    Plain,
    Mangled,
    /// Mangled, and sharing its source name with the other overloads.
    Overloaded,
    Promoted,
    Unique,
    Part,
    Cloned,
    /// The first function's name, a dot and more, in the debug info too.
    Dotted,
  };
  enum LinkageKind : uint8_t {
    External,
    Internal,
    LinkOnce,
    Weak,
    AvailableExternally,
  };
  enum InliningKind : uint8_t { MayInline, NoInline, AlwaysInline, InlineHint };
  enum Trait : uint8_t {
    NoDebugInfo,
    NoSampleProfile,
    TargetFeatures,
    AccurateProfile,
    OptimizeForSize,
    Cold,
    ElideAllSuffixes,
    ElideNoSuffix,
    ReturnsValue,
    OtherTargetFeatures,
    /// Its constants do not name it, so it may equal another function.
    Anonymous,
    /// Suspends at the start of each block whose operand is odd.
    Coroutine,
  };
  /// What happened to the source between training and the optimised build.
  enum ChangeKind : uint8_t {
    Unchanged,
    MovedLines,
    AddedCall,
    AddedBranch,
    Added,
    Removed,
    Renamed,
  };

  std::vector<ProgramBlock> Blocks;
  /// How often the training run called it from outside the program.
  uint64_t Entries = 0;
  NameKind Name = Plain;
  LinkageKind Linkage = External;
  InliningKind Inlining = MayInline;
  std::vector<Trait> Traits;
  ChangeKind Change = Unchanged;
  /// Lines without code after its first.
  uint16_t LineGap = 0;

  bool has(Trait T) const { return llvm::is_contained(Traits, T); }

  void map(Fields &F) {
    F.records(1, Blocks, 1, 24);
    F.number(2, Entries, UINT64_MAX);
    F.number(3, Name, Dotted);
    F.number(4, Linkage, AvailableExternally);
    F.number(5, Inlining, InlineHint);
    F.numbers(6, Traits, Coroutine, 4);
    F.number(7, Change, Renamed);
    F.number(8, LineGap, UINT16_MAX);
  }
};

struct Program {
  enum Pass : uint8_t {
    Unroll,
    ThreadJumps,
    SplitCallSites,
    SimplifyCFG,
    InlineAlways,
    AddDiscriminators,
    Inline,
    EliminateTailCalls,
    SinkByValue,
    HoistByValue,
    InlinePartially,
    SplitColdCode,
    MergeFunctions,
    SpecialiseFunctions,
    PromoteCalls,
  };
  enum PipelineKind : uint8_t {
    /// The target's usual pipeline.
    Usual,
    PreLink,
    PostLink,
    FullLTOPreLink,
    O1,
    O3,
    /// Only the passes listed.
    Bare,
  };

  std::vector<ProgramFunction> Functions;
  ProfileRecipe Recipe;
  /// These run before the profile is loaded.
  std::vector<Pass> Passes;
  PipelineKind Pipeline = Usual;
  /// Indices into the table in ProgramOptions.cpp.
  std::vector<uint8_t> Options;
  ProfileFormat Format = ProfileFormat::Text;
  bool Compressed = false;
  bool MD5Names = false;
  bool FlowSensitiveProfile = false;
  bool PartialProfile = false;
  bool HasSymbolList = false;
  /// Renames a namespace after training, and gives a remapping file for it.
  bool Remapped = false;
  bool FlowSensitiveMode = false;
  bool AArch64 = false;
  bool MergeProbeLocations = false;
  uint8_t SplitCallPercent = 0;
  /// These run after it.
  std::vector<Pass> LaterPasses;
  /// Adds discriminators where Passes says, although probes come first.
  bool DiscriminatesLate = false;
  /// Generates code at -O0.
  bool IsUnoptimised = false;

  void map(Fields &F) {
    F.records(1, Functions, 1, 8);
    F.record(2, Recipe);
    F.numbers(3, Passes, PromoteCalls, 5);
    F.number(4, Pipeline, Bare);
    F.numbers(5, Options, 127, 8);
    F.number(6, Format, ProfileFormat::ExtBinary);
    F.flag(7, Compressed);
    F.flag(8, MD5Names);
    F.flag(9, FlowSensitiveProfile);
    F.flag(10, PartialProfile);
    F.flag(11, HasSymbolList);
    F.flag(12, Remapped);
    F.flag(13, FlowSensitiveMode);
    F.flag(14, AArch64);
    F.flag(15, MergeProbeLocations);
    F.number(16, SplitCallPercent, 100);
    F.numbers(17, LaterPasses, PromoteCalls, 3);
    F.flag(18, DiscriminatesLate);
    F.flag(19, IsUnoptimised);
  }
};

/// Whether \p M's target reads its tree as a Program.
bool holdsProgram(const Model &M);

enum class Build { Trained, Optimised };

/// The program's IR, in the form that ir::Module reads. With \p Defines, only
/// the functions whose index it accepts get a body.
std::string lowerToIR(const Program &P, Build Which, const Capabilities &Caps,
                      llvm::function_ref<bool(unsigned)> Defines = nullptr);

/// The symbol of function \p Index.
std::string symbolName(const Program &P, unsigned Index, Build Which);
/// Its linkage name, which lacks the suffixes that the optimiser adds.
std::string linkageName(const Program &P, unsigned Index, Build Which);

/// The LLVM options that Program::Options picks from.
ArrayRef<StringRef> programOptions();

} // namespace miscount
