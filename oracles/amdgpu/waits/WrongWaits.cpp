#include "oracles/amdgpu/waits/WrongWaits.h"
#include "oracles/amdgpu/SchedulerWitness.h"

namespace miscount::waits {

std::pair<StringRef, StringRef> describe(Caution Why) {
  static constexpr std::pair<StringRef, StringRef> Words[] = {
      {"", "LLVM had what it needed to know"},
      {"out-of-order", "LLVM drains a counter that several kinds of operation "
                       "share, as they return out of order"},
      {"flat", "LLVM drains both counters while a flat access is in flight"},
      {"unread-operand", "LLVM waits for every register that an instruction "
                         "names, read or not"},
      {"same-queue", "LLVM does not rely on two loads writing in order"},
      {"may-alias", "LLVM cannot rule out that the two accesses alias"},
      {"convention", "LLVM always drains the counter at such an instruction"},
      {"loop-entry", "LLVM drains the counter before a loop, to spare a wait "
                     "inside it"},
      {"load-to-lds", "LLVM counts a load to LDS as an access of LDS too"},
      {"invalidation", "LLVM does not count a cache invalidation"},
      {"full-counter",
       "LLVM does not rely on a full counter holding back the next load"},
      {"twice", "an earlier wait has already covered the load"}};
  return Words[unsigned(Why)];
}

namespace {

/// Steps through the blocks in one view. It is solved only once it is asked.
class Cursor {
public:
  Cursor(const WaitCode &Code, View Seen) : Code(Code), Seen(Seen) {}

  /// Null in an unreachable block. Positions must not go back.
  const InFlight *before(unsigned Block, unsigned Wanted) {
    if (AtStart.empty())
      AtStart = solveInFlight(Code, Seen);
    if (!AtStart[Block])
      return nullptr;
    for (Position = std::max(Position, Code.Blocks[Block].First);
         Position < Wanted; ++Position)
      AtStart[Block]->advance(Position);
    return &*AtStart[Block];
  }

private:
  const WaitCode &Code;
  View Seen;
  std::vector<std::optional<InFlight>> AtStart;
  unsigned Position = 0;
};

} // namespace

WaitReview reviewWaits(const WaitCode &Code) {
  WaitReview Review;
  Cursor Exact(Code, View::Exact), Careful(Code, View::Careful),
      Forgetful(Code, View::Forgetful);
  auto Check = [&](unsigned Block, unsigned At, const InFlight &State,
                   Counter Which) {
    const Step &Next = Code.Steps[At];
    WrongWait Wait{WrongWait::TooWeak, Block, At, Which,
                   State.need(Next, Which)};
    unsigned Given = Next.Given[Which];
    Review.Checked += std::min(Given, Wait.Needed.Count) != NoWait;
    if (Given <= Wait.Needed.Count) {
      if (Given == Wait.Needed.Count || Given >= Next.Kept[Which])
        return;
      Need Allowed = Careful.before(Block, At)->need(Next, Which);
      if (Given >= Allowed.Count && Allowed.Why == Caution::None &&
          Allowed.For == Wait.Needed.For && Wait.Needed.Count != NoWait)
        Allowed.Why = Caution::Invalidation;
      if (Given < Allowed.Count)
        Allowed = {Forgetful.before(Block, At)->need(Next, Which).Count};
      Wait.Kind =
          Given < Allowed.Count ? WrongWait::TooStrict : WrongWait::Cautious;
      if (Wait.Kind == WrongWait::Cautious)
        Wait.Why = Allowed.Why == Caution::None ? Caution::Twice : Allowed.Why;
    }
    llvm::copy_if(State.operations(), std::back_inserter(Wait.Operations),
                  [&](const Pending &Each) { return Each.As.On == Which; });
    Review.Wrong.push_back(std::move(Wait));
  };
  for (auto [Index, Block] : llvm::enumerate(Code.Blocks))
    for (unsigned At = Block.First; At < Block.End; ++At)
      if (const InFlight *State = Exact.before(Index, At))
        for (Counter Which : AllCounters)
          Check(Index, At, *State, Which);
  return Review;
}

void forEachWaitCode(
    const Run &Compiled, Session &S,
    llvm::function_ref<void(StringRef Name, const WaitCode &)> Visit) {
  Subtargets Chips(Compiled.Asked, S.LLVM.Major);
  auto VisitPair = [&](StringRef Name, const mir::Function &Before,
                       const mir::Function &After) {
    Subtarget Chip = Chips.of(Name);
    Visit(Name, WaitCode(Before, After, Chip));
  };
  for (const WaitStep &Watched : Compiled.Seen.Schedule.Waits)
    VisitPair(Watched.Function, mir::readFunctions(Watched.Before)[0],
              mir::readFunctions(Watched.After)[0]);
  if (Compiled.Seen.WhyUnwatched.empty())
    return;
  if (auto Printed = printAround(WaitStep::Pass, Compiled, S))
    for (auto [Before, After] :
         llvm::zip(mir::readFunctions(Printed->Before.Seen.Output),
                   mir::readFunctions(Printed->After.Seen.Output)))
      VisitPair(After.Name, Before, After);
}

} // namespace miscount::waits
