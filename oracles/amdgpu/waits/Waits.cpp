// A wait count says how many operations may still be in flight. One that is too
// high reads a register before it is loaded, and one that is too low stalls.
#include "formats/amdgpu/Opcodes.h"
#include "oracles/FindingDetails.h"
#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "oracles/amdgpu/SchedulerWitness.h"
#include "oracles/amdgpu/waits/WrongWaits.h"

namespace miscount {

using namespace waits;

static const Rule
    TooWeakRule("waits", "too-weak", Rule::Invariant,
                "On every path, an operation has returned before anything "
                "that depends on it runs, and before a fence ends.");
static const Rule
    TooStrictRule("waits", "too-strict", Rule::Invariant,
                  "No wait is stricter than some path needs, unless LLVM is "
                  "careful on purpose.");
static const Rule CautiousRule("waits", "needless", Rule::Invariant,
                               "A notice: LLVM waits for more than the "
                               "hardware needs, on purpose or a second time.");

static std::string textOf(const Step &Which) {
  if (!Which.Code)
    return "what a caller or a callee has left";
  return cat(Which.Code->text(), Which.Code->Source.empty() ? "" : "  ; ",
             Which.Code->Source);
}

static std::string proofOf(const WaitCode &Code, const WrongWait &Wait) {
  constexpr size_t MostShown = 8;
  std::vector<Pending> Shown = Wait.Operations;
  llvm::stable_sort(Shown, [](const Pending &A, const Pending &B) {
    return A.Behind > B.Behind;
  });
  std::string Text = Shown.empty() ? "\n  nothing is in flight"
                                   : "\n  in flight, oldest first:";
  size_t Skipped = 0;
  for (auto [Index, Each] : llvm::enumerate(Shown)) {
    bool IsNeeded =
        Wait.Needed.Count != NoWait && Each.Operation == Wait.Needed.For;
    if (!IsNeeded && Index + MostShown < Shown.size()) {
      ++Skipped;
      continue;
    }
    Text += cat("\n    ", textOf(Code.Steps[Each.Operation]), "  (",
                IsNeeded ? "needed, " : "", Each.Behind, " after it)");
  }
  return Skipped ? cat(Text, "\n    and ", Skipped, " older") : Text;
}

static bool isScoped(const Step &Load) {
  return llvm::any_of(Load.Code->Memory, [](const mir::MemoryOperand &Memory) {
    return !Memory.Scopes.empty();
  });
}

/// What kind of operation the wait is wrong about.
static StringRef placeOf(const WaitCode &Code, const WrongWait &Wait) {
  if (Wait.Kind == WrongWait::Cautious)
    return describe(Wait.Why).first;
  const Step &Next = Code.Steps[Wait.Step], &For = Code.Steps[Wait.Needed.For];
  if (Wait.Kind == WrongWait::TooWeak && !For.LoadsToLDS &&
      Next.Asked[Wait.On] == Wait.Needed.Count)
    return For.Code && For.Code->Opcode == "BUFFER_WBL2"
               ? "fence-after-writeback"
           : Code.Blocks[Wait.Block].IsInLoop ? "fence-in-loop"
           : For.Code && amdgpu::hasWord(For.Code->Opcode, "INV WB WBINV")
               ? "fence-after-cache-control"
               : "fence";
  if (Wait.Kind == WrongWait::TooWeak
          ? For.LoadsToLDS
          : llvm::any_of(Code.Steps, std::mem_fn(&Step::LoadsToLDS)))
    return (Wait.Kind == WrongWait::TooWeak ? isScoped(For)
                                            : Code.ScopeCount > 1)
               ? "scoped-load-to-lds"
               : "load-to-lds";
  if (Wait.Kind == WrongWait::TooWeak &&
      llvm::any_of(For.Issues,
                   [](Step::Issue As) { return As.In == Queue::Flat; }))
    return "flat";
  return Wait.On == Shared || Wait.On == Scalars ? "lds-or-scalar" : "vector";
}

static Witness witnessOf(const Run &Compiled, const Step &Next) {
  Witness Evidence{stoppedAfter(Compiled, WaitStep::Pass)};
  std::string Then =
      Next.Code
          ? "{{[[:space:]].*}}" + patternOfInstruction(Next.Code->text(), true)
          : "{{[[:space:]]+}}bb.";
  Evidence.Checks = {
      Next.LastWait
          ? cat("CHECK-NOT: ",
                patternOfInstruction(Next.LastWait->text(), true), Then)
          : cat("CHECK: S_WAIT{{.*}}", Then)};
  return Evidence;
}

static Finding findingOf(const Run &Compiled, StringRef Function,
                         const WaitCode &Code, const WrongWait &Wait) {
  const Step &Next = Code.Steps[Wait.Step];
  const WaitBlock &Block = Code.Blocks[Wait.Block];
  const Rule &Broken = Wait.Kind == WrongWait::TooWeak     ? TooWeakRule
                       : Wait.Kind == WrongWait::TooStrict ? TooStrictRule
                                                           : CautiousRule;
  Finding Found{
      Wait.Kind == WrongWait::Cautious ? Finding::Notice : Finding::Bug,
      Broken.name(), placeOf(Code, Wait).str(),
      explain(cat(Function, ", ", Block.Name,
                  Block.IsInLoop ? " in a loop" : "",
                  Next.Code ? ", before\n    " + textOf(Next) : ", at its end"),
              Code.spell(Wait.On, Wait.Needed.Count),
              Code.spell(Wait.On, Next.Given[Wait.On])) +
          proofOf(Code, Wait),
      witnessOf(Compiled, Next)};
  if (Wait.Kind == WrongWait::Cautious)
    Found.WhyNotice = describe(Wait.Why).second.str();
  return inFunction(Function, std::move(Found), {Wait.Needed.Count},
                    {Next.Given[Wait.On]});
}

static bool forcesWaits(const Job &J, const Subtarget &Chip) {
  return Chip.has("precise-memory") ||
         llvm::any_of(J.Flags, [](StringRef Flag) {
           return Flag.contains("waitcnt-") && Flag.contains("force");
         });
}

static Verdict check(Subject &Subj) {
  const Run &Compiled = runCodeGen(Subj.C, Subj.S);
  if (!Compiled.finished())
    return Verdict::notApplicable("LLVM did not finish");
  Verdict Result = Verdict::notApplicable("LLVM had no wait to place");
  forEachWaitCode(Compiled, Subj.S, [&](StringRef Name, const WaitCode &Code) {
    CheckPlace At{Name.str()};
    if (forcesWaits(Compiled.Asked, Code.Chip))
      return Result.leaveUndecided("an option forces waits", At);
    if (!Code.WhyUnknown.empty())
      return Result.leaveUndecided(Code.WhyUnknown, At);
    if (Code.HasOtherWaits)
      Result.leaveUndecided("expcnt and xcnt are not modelled", At);
    WaitReview Review = reviewWaits(Code);
    // One of a kind stands for its function, and one in a loop costs most.
    std::stable_partition(Review.Wrong.begin(), Review.Wrong.end(),
                          [&](const WrongWait &Wait) {
                            return Code.Blocks[Wait.Block].IsInLoop;
                          });
    std::set<std::pair<unsigned, StringRef>> Reported;
    for (const WrongWait &Wait : Review.Wrong)
      if (Reported.emplace(Wait.Kind, placeOf(Code, Wait)).second) {
        Result.check(At);
        Result.report(findingOf(Compiled, Name, Code, Wait));
      }
    Result.check(At, Review.Checked - Review.Wrong.size());
  });
  return Result;
}

const Oracle &waitsOracle() {
  static const Oracle Self{"waits",
                           Topic::Waits,
                           "Each wait count is the one that the operations in "
                           "flight call for, no weaker and no stricter.",
                           {Target::AMDGPUSched},
                           check,
                           /*WorksWithTools=*/true};
  return Self;
}

} // namespace miscount
