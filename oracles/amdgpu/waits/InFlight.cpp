#include "oracles/amdgpu/waits/InFlight.h"
#include "oracles/amdgpu/waits/Hazards.h"
#include "llvm/ADT/DenseMap.h"
#include <set>

namespace miscount::waits {

InFlight::InFlight(const WaitCode &Code, View Seen) : Code(&Code), Seen(Seen) {
  if (!Code.HasCaller)
    return;
  for (Counter Which : {Loads, Stores, Shared, Scalars})
    if (Code.counterFor(Which) == Which &&
        (Seen != View::Exact || !Code.Chip.IsOfMIR) &&
        (Which == Stores || Code.Steps[1].Asked[Which] == 0))
      issue(0, {Which, Queue::Vector});
}

Caution InFlight::disorderFor(const Pending &Operation) const {
  unsigned Used = Queues[Operation.As.On];
  if (Used >> unsigned(Queue::Scalar) || !llvm::has_single_bit(Used))
    return Caution::OutOfOrder;
  return Caution::None;
}

bool InFlight::distrustsForFlat(Counter Which) const {
  return Seen != View::Exact && (Which == Loads || Which == Shared) &&
         llvm::any_of(Operations, [](const Pending &Operation) {
           return Operation.As.In == Queue::Flat;
         });
}

unsigned InFlight::countFor(const Pending &Operation) const {
  bool IsUnordered = Seen == View::Exact
                         ? Operation.As.In >= Queue::Scalar
                         : disorderFor(Operation) != Caution::None;
  return IsUnordered
             ? 0
             : std::min(Operation.Behind, Code->largestCount(Operation.As.On));
}

Need InFlight::need(const Step &Next, Counter Which) const {
  Need Result;
  auto Offer = [&](unsigned Count, const Pending &Operation, Caution Why) {
    if (isDoubtful(Operation))
      Why = Caution::LoadToLDS;
    if ((Why == Caution::None || Seen != View::Exact) &&
        (Count < Result.Count ||
         (Count == Result.Count && Why == Caution::None)))
      Result = {Count, Operation.Operation, Why};
  };
  bool HasFlat = distrustsForFlat(Which);
  for (const Pending &Operation : Operations) {
    if (Operation.As.On != Which)
      continue;
    if (Next.Asked[Which] != NoWait &&
        (Seen != View::Exact || Next.Asked[Which] <= countFor(Operation)))
      Offer(Next.Asked[Which], Operation, Caution::None);
    if (Next.MayDrain[Which] != Caution::None)
      Offer(0, Operation, Next.MayDrain[Which]);
    std::optional<Caution> Why = hazardBetween(
        *Code, Code->Steps[Operation.Operation], Operation.As, Next);
    if (!Why)
      continue;
    if (*Why == Caution::None && Seen != View::Exact && Operation.Behind)
      Why = HasFlat ? Caution::FlatAccess : disorderFor(Operation);
    if (*Why == Caution::None && Operation.Behind > Code->largestCount(Which) &&
        Seen != View::Exact)
      Why = Caution::FullCounter;
    Offer(HasFlat ? 0 : countFor(Operation), Operation, *Why);
  }
  return Result;
}

void InFlight::wait(Counter Which, unsigned Count) {
  if (Count == NoWait || (Count && distrustsForFlat(Which)))
    return;
  llvm::erase_if(Operations, [&](const Pending &Operation) {
    return Operation.As.On == Which && countFor(Operation) >= Count;
  });
  if (Count == 0)
    Queues[Which] = 0;
}

void InFlight::issue(unsigned Position, Step::Issue As) {
  auto IsAnonymous = [&](unsigned At) {
    return Code->Steps[At].Results.empty() && !Code->Steps[At].LoadsToLDS;
  };
  // Nothing waits for one store in particular, so the latest stands for all.
  llvm::erase_if(Operations, [&](const Pending &Earlier) {
    return Earlier.As.On == As.On && Earlier.As.In == As.In &&
           (Earlier.Operation == Position ||
            (IsAnonymous(Earlier.Operation) && IsAnonymous(Position) &&
             !Code->Steps[Position].IsInvalidation));
  });
  if (Seen == View::Exact ||
      !(Code->Steps[Position].IsInvalidation || isDoubtful({Position, As})))
    for (Pending &Earlier : Operations)
      if (Earlier.As.On == As.On &&
          (Seen != View::Exact || Earlier.As.In == As.In))
        Earlier.Behind =
            std::min(Earlier.Behind + 1, Code->largestCount(As.On) + 1);
  // A counter cannot hold more, so the oldest has returned before this one
  // starts.
  if (Seen == View::Exact && As.In < Queue::Scalar)
    llvm::erase_if(Operations, [&](const Pending &Earlier) {
      return Earlier.Behind > Code->largestCount(Earlier.As.On) &&
             Earlier.As.In < Queue::Scalar;
    });
  // Before gfx12, nothing promises to wait for an invalidation.
  if (Seen == View::Exact && Code->Steps[Position].IsInvalidation &&
      Code->Chip.Generation < 12)
    return;
  Operations.push_back({Position, As});
  if (As.In == Queue::Flat)
    As.In = As.On == Shared ? Queue::LDS : Queue::Vector;
  Queues[As.On] |= 1 << unsigned(As.In);
}

void InFlight::advance(unsigned Position) {
  const Step &Next = Code->Steps[Position];
  for (Counter Which : AllCounters)
    wait(Which, Seen == View::Forgetful
                    ? std::max(Next.Given[Which], Next.Kept[Which])
                    : Next.Given[Which]);
  if (Seen == View::Forgetful)
    llvm::erase_if(Operations, [&](const Pending &Operation) {
      return hazardBetween(*Code, Code->Steps[Operation.Operation],
                           Operation.As, Next) == Caution::None;
    });
  for (Step::Issue As : Next.Issues)
    issue(Position, As);
  // AMD's documents do not rule out that it counts there, so one may wait for
  // it.
  if (Seen != View::Exact && Next.LoadsToLDS &&
      Next.Code->Opcode.starts_with("GLOBAL"))
    issue(Position, {Shared, Queue::LDS});
  if (Next.Kind != Step::Call)
    return;
  for (Counter Which : AllCounters)
    if (Which != Stores)
      wait(Which, 0);
  if (Code->counterFor(Stores) == Stores)
    issue(0, {Stores, Queue::Vector});
}

bool InFlight::merge(const InFlight &Other) {
  bool IsNew = false;
  for (Counter Which : AllCounters) {
    IsNew |= (Other.Queues[Which] & ~Queues[Which]) != 0;
    Queues[Which] |= Other.Queues[Which];
  }
  llvm::DenseMap<std::pair<unsigned, unsigned>, unsigned> Positions;
  for (auto [Position, Own] : llvm::enumerate(Operations))
    Positions[{Own.Operation, Own.As.On}] = Position;
  for (const Pending &Theirs : Other.Operations) {
    auto Own = Positions.find({Theirs.Operation, Theirs.As.On});
    if (Own == Positions.end())
      Operations.push_back(Theirs);
    else if (Theirs.Behind < Operations[Own->second].Behind)
      Operations[Own->second] = Theirs;
    else
      continue;
    IsNew = true;
  }
  return IsNew;
}

std::vector<std::optional<InFlight>> solveInFlight(const WaitCode &Code,
                                                   View Seen) {
  std::vector<std::optional<InFlight>> AtStart(Code.Blocks.size());
  AtStart[0].emplace(Code, Seen);
  for (std::set<unsigned> Changed = {0}; !Changed.empty();) {
    unsigned Index = Changed.extract(Changed.begin()).value();
    const WaitBlock &Block = Code.Blocks[Index];
    InFlight State = *AtStart[Index];
    for (unsigned Position = Block.First; Position < Block.End; ++Position)
      State.advance(Position);
    for (unsigned Next : Block.Successors)
      if (!AtStart[Next]) {
        AtStart[Next] = State;
        Changed.insert(Next);
      } else if (AtStart[Next]->merge(State)) {
        Changed.insert(Next);
      }
  }
  return AtStart;
}

} // namespace miscount::waits
