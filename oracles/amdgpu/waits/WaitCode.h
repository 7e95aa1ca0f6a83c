// A function as AMDGPU's wait counters see it. The facts come from AMD's ISA
// documents and LLVM's user guide, and go by the names of opcodes.
#pragma once

#include "formats/mir/MIRText.h"
#include "oracles/amdgpu/Subtarget.h"
#include <array>

namespace miscount::waits {

/// Those of gfx12. An earlier generation counts several kinds in one.
enum Counter : uint8_t { Loads, Stores, Samples, Rays, Shared, Scalars };
constexpr Counter AllCounters[] = {Loads, Stores, Samples,
                                   Rays,  Shared, Scalars};

constexpr unsigned NoWait = ~0U;

/// How many operations may stay in flight on each counter.
struct Counts : std::array<unsigned, std::size(AllCounters)> {
  Counts() { fill(NoWait); }
  void tighten(Counter Which, unsigned Count) {
    (*this)[Which] = std::min((*this)[Which], Count);
  }
};

/// Operations return in order only within one queue, and in the last two not
/// even there.
enum class Queue : uint8_t { Vector, LDS, GDS, Message, Scalar, Flat };

/// Why LLVM waits for more than the hardware needs.
enum class Caution : uint8_t {
  None,
  OutOfOrder,
  FlatAccess,
  UnreadOperand,
  SameQueue,
  MayAlias,
  Convention,
  LoopEntry,
  LoadToLDS,
  Invalidation,
  FullCounter,
  Twice,
};

/// A run of 16-bit halves of registers.
struct RegisterSpan {
  unsigned First = 0, End = 0;

  bool overlaps(RegisterSpan Other) const {
    return First < Other.End && Other.First < End;
  }
  RegisterSpan wholeRegisters() const { return {First & ~1U, (End + 1) & ~1U}; }
};

/// One real instruction, with the waits that stand before it.
struct Step {
  enum KindType : uint8_t { Ordinary, Call, Return, End };
  /// Vector loads write their registers in order only within one path.
  enum PathKind : uint8_t { NoPath, Plain, Sampler, RayTracer, ThroughFlat };

  struct Operand {
    RegisterSpan Span;
    bool IsWrite = false;
    /// It only tells LLVM what is live.
    bool IsNominal = false;
  };
  struct Issue {
    Counter On;
    Queue In;
  };

  /// Null for the end of a block.
  const mir::Instruction *Code = nullptr;
  KindType Kind = Ordinary;
  llvm::SmallVector<Operand, 4> Operands;

  llvm::SmallVector<Issue, 2> Issues;
  /// What arrives when the operation returns.
  llvm::SmallVector<RegisterSpan, 1> Results;
  PathKind Path = NoPath;
  bool LoadsToLDS = false;
  /// It invalidates a cache, which LLVM does not always count.
  bool IsInvalidation = false;

  /// What the pass has left, and the last of those instructions.
  Counts Given;
  const mir::Instruction *LastWait = nullptr;
  /// What a fence, a convention or the author asks for.
  Counts Asked;
  bool AsksForLoadsToLDS = false;
  /// What may stay even if nothing is in flight.
  Counts Kept;
  /// The counters that LLVM may drain on purpose.
  std::array<Caution, std::size(AllCounters)> MayDrain{};
};

struct WaitBlock {
  StringRef Name;
  std::vector<unsigned> Successors;
  /// Positions in WaitCode::Steps.
  unsigned First = 0, End = 0;
  bool IsInLoop = false;
};

struct WaitCode {
  /// \p Before and \p After are one function around the pass.
  WaitCode(const mir::Function &Before, const mir::Function &After,
           const Subtarget &Chip);

  const mir::Function &Function;
  const Subtarget &Chip;
  /// The first stands for whatever a caller or a callee has left in flight.
  std::vector<Step> Steps;
  std::vector<WaitBlock> Blocks;
  bool HasCaller = false, HasSeveralPaths = false;
  /// How many sets of alias scopes its loads to LDS have.
  unsigned ScopeCount = 0;
  /// Why nothing can be said of the function; empty if all can.
  StringRef WhyUnknown;
  /// It waits on a counter that is not modelled.
  bool HasOtherWaits = false;

  /// The counter that this generation has in place of \p Kind.
  Counter counterFor(Counter Kind) const;
  /// The largest count that still waits.
  unsigned largestCount(Counter Which) const;
  /// Such as "vmcnt(1)".
  std::string spell(Counter Which, unsigned Count) const;

private:
  void addBlock(const mir::Block &Before, const mir::Block &After);
  bool readWait(const mir::Instruction &Wait, Counts &Into);
  void readOperands(Step &Into);
  void readIssues(Step &Into);
  void readDemands(Step &Into);
  void readFunctionWide();
};

} // namespace miscount::waits
