// Compares each block before and after a scheduler, by what its instructions
// read and write. LLVM's dependence graph plays no part.
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/amdgpu/Clusters.h"
#include "support/Assert.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Regex.h"
#include <map>

namespace miscount {

static const Rule LostInstructionRule(
    "schedule-order", "lost-instruction", Rule::Invariant,
    "No instruction is lost, unless it may be rematerialised.");
static const Rule RegisterDependenceRule(
    "schedule-order", "register-dependence", Rule::Invariant,
    "Each read sees the write that it saw before, lane by lane.");
static const Rule CrossedBoundaryRule("schedule-order", "crossed-boundary",
                                      Rule::Invariant,
                                      "Nothing leaves its scheduling region.");
static const Rule
    OrderedAccessesRule("schedule-order", "ordered-accesses", Rule::Invariant,
                        "Volatile and atomic accesses, barriers and fences "
                        "keep their order, and no access passes a fence.");
static const Rule AliasingAccessesRule(
    "schedule-order", "aliasing-accesses", Rule::Invariant,
    "A write keeps its order with the accesses that must touch its bytes.");

static const Rule BarrierMaskRule(
    "schedule-order", "barrier-mask", Rule::Invariant,
    "Only the kinds of instruction that its mask names cross a sched_barrier. "
    "For an experimental scheduler that is a notice.");

namespace {

/// Instructions go by their positions in ScheduledFunction::Instructions, which
/// rise in the old order.
class BlockChecker {
public:
  BlockChecker(const Run &Compiled, const ScheduledFunction &F, unsigned Block,
               Verdict &Result);

  void checkRegisters();
  void checkOrdering();
  void checkFootprints();
  void checkMasks();

private:
  const ScheduledInstruction &at(unsigned Position) const {
    MISCOUNT_ASSERT(Position < F.Instructions.size(),
                    "a block lists its function's instructions");
    return F.Instructions[Position];
  }
  StringRef placeOf(StringRef RuleName, ArrayRef<unsigned> Involved) const;
  std::string uniquePatternFor(unsigned Position) const;
  void reportSwap(StringRef RuleName, unsigned A, unsigned B, StringRef Why);
  void reportFinding(StringRef RuleName, ArrayRef<unsigned> Involved,
                     StringRef Expected, StringRef Actual);

  const Run &Compiled;
  const ScheduledFunction &F;
  unsigned Block;
  Verdict &Result;
  /// The instructions that the block has both before and after.
  std::vector<unsigned> Before, After;
  std::set<std::string> ReportedRules;
};

} // namespace

static constexpr StringRef ExperimentalPlace = "experimental-scheduler";

static StringRef chosenScheduler(const Job &J) {
  return J.Flags.value("misched").value_or(
      J.Flags.value("amdgpu-sched-strategy").value_or("max-occupancy"));
}

static bool isMaxMemoryClause(const Job &J) {
  return chosenScheduler(J).contains("max-memory-clause") ||
         StringRef(J.Modules[0]).contains("\"max-memory-clause\"");
}

/// Most of these lack the mutation that acts on hints.
static bool isExperimental(const Job &J) {
  StringRef Chosen = chosenScheduler(J);
  return Chosen.contains("iterative") || !Chosen.contains("max-") ||
         J.Flags.value("mattr").value_or("").contains("+si-scheduler") ||
         StringRef(J.Modules[0]).contains("\"iterative-");
}

/// Other releases number registers differently, so they are a last resort.
std::string BlockChecker::uniquePatternFor(unsigned Position) const {
  std::string Loose = patternOfInstruction(at(Position).Text, false);
  auto IsAlike = [&](const ScheduledInstruction &Other) {
    return StringRef(patternOfInstruction(Other.Text, false)).contains(Loose);
  };
  return llvm::count_if(F.Instructions, IsAlike) == 1
             ? Loose
             : patternOfInstruction(at(Position).Text, true);
}

void BlockChecker::reportFinding(StringRef RuleName,
                                 ArrayRef<unsigned> Involved,
                                 StringRef Expected, StringRef Actual) {
  // Another block may break the same rule for another cause.
  if (!ReportedRules.insert(cat(RuleName, "/", placeOf(RuleName, Involved)))
           .second)
    return;
  std::string Where = whereScheduled(F, Block) + ":";
  Witness Evidence{stoppedAfter(Compiled, F.pass())};
  Evidence.Checks = {
      cat("CHECK-LABEL: name: {{.?", llvm::Regex::escape(F.Name), ".?$}}"),
      cat("CHECK: {{^ *}}", F.Blocks[Block].Name, "{{[.: ]}}")};
  for (unsigned Position : Involved) {
    Where += "\n    " + at(Position).Text;
    Evidence.Checks.push_back("CHECK: " + uniquePatternFor(Position));
  }
  StringRef Place = placeOf(RuleName, Involved);
  Result.report(inFunction(
      F.Name, {Place == ExperimentalPlace ? Finding::Notice : Finding::Bug,
               RuleName.str(), Place.str(), explain(Where, Expected, Actual),
               std::move(Evidence)}));
}

/// Names the feature involved, where the fault may lie outside the builder of
/// the dependence graph.
StringRef BlockChecker::placeOf(StringRef RuleName,
                                ArrayRef<unsigned> Involved) const {
  auto IsBundled = [&](unsigned Position) {
    return StringRef(at(Position).Text).contains("; bundled");
  };
  if (RuleName == CrossedBoundaryRule.Name && llvm::any_of(Involved, IsBundled))
    return "bundle";
  if (RuleName == BarrierMaskRule.Name)
    return F.IsAfterAllocation                 ? "after-allocation"
           : isExperimental(Compiled.Asked)    ? ExperimentalPlace
           : isMaxMemoryClause(Compiled.Asked) ? "max-memory-clause"
                                               : "";
  // Hints have a DAG mutation that edits the edges of accesses. Any hint in the
  // block counts, as an earlier stage may have moved it between the two.
  auto IsHint = [&](unsigned Position) {
    StringRef Text = at(Position).Text;
    return Text != "SCHED_BARRIER 0" &&
           (Text.starts_with("SCHED_") || Text.starts_with("IGLP_OPT"));
  };
  return (RuleName == OrderedAccessesRule.Name ||
          RuleName == AliasingAccessesRule.Name) &&
                 llvm::any_of(Before, IsHint)
             ? "scheduling-hint"
             : "";
}

void BlockChecker::reportSwap(StringRef RuleName, unsigned A, unsigned B,
                              StringRef Why) {
  reportFinding(RuleName, {std::min(A, B), std::max(A, B)},
                cat("this order, as ", Why), "the scheduler swapped them");
}

BlockChecker::BlockChecker(const Run &Compiled, const ScheduledFunction &F,
                           unsigned Block, Verdict &Result)
    : Compiled(Compiled), F(F), Block(Block), Result(Result) {
  const std::vector<unsigned> &Old = F.Blocks[Block].Before;
  llvm::copy_if(F.Blocks[Block].After, std::back_inserter(After),
                [&](unsigned Position) {
                  return std::binary_search(Old.begin(), Old.end(), Position);
                });
  Before = After;
  llvm::sort(Before);
  Result.check({}, Old.size() > 1 ? Old.size() : 0);
  for (unsigned Position : Old)
    if (!std::binary_search(Before.begin(), Before.end(), Position) &&
        (F.IsAfterAllocation || !at(Position).MayRematerialize))
      reportFinding(LostInstructionRule.Name, Position, "it stays in its block",
                    "it is gone");
}

/// Each read must see the write that it saw before, and so must the next block.
void BlockChecker::checkRegisters() {
  // Writers count from one here, and zero is the value that the block got.
  constexpr unsigned NoValue = ~0U;
  llvm::DenseMap<RegisterCell, unsigned> OldWriter, NewWriter;
  llvm::DenseMap<unsigned, std::vector<unsigned>> Sources;
  for (unsigned Position : Before) {
    for (RegisterCell Cell : at(Position).Reads)
      Sources[Position].push_back(OldWriter.lookup(Cell));
    for (RegisterCell Cell : at(Position).Writes)
      OldWriter[Cell] = Position + 1;
    for (RegisterCell Cell : at(Position).Undefines)
      OldWriter[Cell] = NoValue;
  }

  auto ReportWrites = [&](unsigned Old, unsigned New) {
    reportSwap(RegisterDependenceRule.Name, Old - 1, New - 1,
               "both write one register");
  };
  llvm::DenseSet<unsigned> Issued;
  for (unsigned Position : After) {
    for (auto [Cell, Old] : llvm::zip(at(Position).Reads, Sources[Position])) {
      unsigned New = NewWriter.lookup(Cell);
      if (Old == NoValue || Old == New)
        continue;
      if (Old && !Issued.contains(Old - 1))
        return reportSwap(RegisterDependenceRule.Name, Old - 1, Position,
                          "the second reads what the first writes");
      if (New > Position)
        return reportSwap(RegisterDependenceRule.Name, Position, New - 1,
                          "the second overwrites what the first reads");
      return ReportWrites(Old, New);
    }
    for (RegisterCell Cell : at(Position).Writes)
      NewWriter[Cell] = Position + 1;
    Issued.insert(Position);
  }
  for (unsigned Position : Before)
    for (RegisterCell Cell : at(Position).Writes)
      if (OldWriter[Cell] == Position + 1 && NewWriter[Cell] != Position + 1)
        return ReportWrites(Position + 1, NewWriter[Cell]);
}

void BlockChecker::checkOrdering() {
  using Kind = ScheduledInstruction;
  // The latest in the old order, of those of each kind issued so far.
  unsigned Latest[Kind::Boundary + 1] = {};
  for (unsigned Position : After) {
    Kind::OrderingKind Ordering = at(Position).Ordering;
    for (auto [Other, Passed] : llvm::enumerate(Latest)) {
      if (Passed <= Position)
        continue;
      unsigned Weaker = std::min<unsigned>(Ordering, Other),
               Stronger = std::max<unsigned>(Ordering, Other);
      bool MayBeCopy =
          !F.IsAfterAllocation &&
          (at(Position).MayRematerialize || at(Passed).MayRematerialize) &&
          Weaker == Kind::Free;
      if (Stronger == Kind::Boundary && !MayBeCopy)
        reportSwap(CrossedBoundaryRule.Name, Position, Passed,
                   "one of them ends a scheduling region");
      else if (Weaker >= Kind::Ordered)
        reportSwap(OrderedAccessesRule.Name, Position, Passed,
                   "each is volatile, atomic or a barrier");
      else if (Stronger == Kind::Fence && Weaker == Kind::Plain)
        reportSwap(OrderedAccessesRule.Name, Position, Passed,
                   "one of them orders all accesses around it");
    }
    Latest[Ordering] = std::max(Latest[Ordering], Position);
  }
}

void BlockChecker::checkFootprints() {
  /// The latest in the old order to have touched one byte so far.
  struct Touches {
    unsigned Write = 0, Any = 0;
  };
  // More than any one instruction moves; a larger size is only a bound.
  constexpr uint64_t MaxBytes = 128;
  std::map<std::pair<unsigned, int64_t>, Touches> Bytes;
  for (unsigned Position : After)
    for (const Footprint &Part : at(Position).Footprints)
      for (uint64_t Byte = 0; Byte < Part.Bytes && Part.Bytes <= MaxBytes;
           ++Byte) {
        Touches &Touched = Bytes[{Part.Origin, Part.Offset + Byte}];
        if (unsigned Rival = Part.IsWrite ? Touched.Any : Touched.Write;
            Rival > Position)
          return reportSwap(AliasingAccessesRule.Name, Position, Rival,
                            "one writes bytes that the other touches");
        Touched.Any = std::max(Touched.Any, Position);
        if (Part.IsWrite)
          Touched.Write = std::max(Touched.Write, Position);
      }
}

void BlockChecker::checkMasks() {
  for (auto [Place, Barrier] : llvm::enumerate(After)) {
    StringRef Text = at(Barrier).Text;
    // A mask of zero ends the region.
    uint64_t Mask =
        Text.consume_front("SCHED_BARRIER ") ? leadingNumber(Text) : 0;
    for (size_t Other = 0; Mask && Other < After.size(); ++Other) {
      const ScheduledInstruction &I = at(After[Other]);
      if ((Other < Place) != (After[Other] < Barrier) && I.MaskBits &&
          !(I.MaskBits & Mask) && (F.IsAfterAllocation || !I.MayRematerialize))
        return reportSwap(BarrierMaskRule.Name, Barrier, After[Other],
                          "the mask does not let that kind cross");
    }
  }
}

static Verdict check(Subject &Subj) {
  const Run &Compiled = runCodeGen(Subj.C, Subj.S);
  if (std::string Why = whyNoSchedule(Compiled); !Why.empty())
    return Verdict::notApplicable(Why);

  Verdict Result = Verdict::notApplicable("no block has two instructions");
  for (const ScheduledFunction &F : Compiled.Seen.Schedule.Functions)
    for (auto [Index, Block] : llvm::enumerate(F.Blocks)) {
      BlockChecker Checker(Compiled, F, Index, Result);
      if (Block.Before == Block.After)
        continue;
      Checker.checkRegisters();
      Checker.checkOrdering();
      Checker.checkFootprints();
      Checker.checkMasks();
    }
  return Result;
}

const Oracle &scheduleOrderOracle() {
  static const Oracle Self{
      "schedule-order",
      Topic::Schedules,
      "Scheduling loses no instruction, keeps register dependences and the "
      "order of accesses that must alias or are ordered, and honours a "
      "sched_barrier's mask.",
      {Target::AMDGPUSched},
      check};
  return Self;
}

} // namespace miscount
