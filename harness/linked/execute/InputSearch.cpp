#include "harness/linked/execute/InputSearch.h"
#include "support/Random.h"

namespace miscount::linked {

bool InputSearch::startRun() {
  for (unsigned Number : Used) {
    Given[Number].clear();
    Asked[Number] = 0;
  }
  Used.clear();
  Breadth = 1;
  Path.resize(std::exchange(Depth, 0));
  if (IsSampling)
    return ++Runs <= MostRuns / 8;
  while (!Path.empty() && ++Path.back().Taken == Path.back().Count)
    Path.pop_back();
  if (Runs++ && Path.empty())
    return false;
  IsHopeless |= Runs > MostRuns;
  return !IsHopeless;
}

void InputSearch::startModule(bool IsFirstModule) {
  IsFirst = IsFirstModule;
  for (unsigned Number : Used)
    Asked[Number] = 0;
}

void InputSearch::sample() {
  IsSampling = true;
  IsHopeless = false;
  Runs = 0;
}

std::optional<size_t> InputSearch::choose(unsigned Number, size_t Occurrence) {
  const Input &Wanted = Inputs[Number];
  size_t Count = Wanted.Values.size();
  if (Count == 1)
    return 0;
  if (IsSampling) {
    // Each run has a favourite, or loops would never be long.
    Random Habit(Runs * 1000 + Wanted.Index * 4 + Wanted.Kind, Wanted.Function);
    size_t Favourite = Habit.below(Count);
    uint64_t OneIn = Habit.pick({1, 1, 1, 2, 2, 4, 8, 30, 1000});
    Random Rng(Habit.next() + Occurrence * 0x10001);
    return Rng.below(OneIn) ? Favourite : Rng.below(Count);
  }
  if ((Breadth *= Count) > 16.0 * MostRuns) {
    IsHopeless = true;
    return std::nullopt;
  }
  if (Depth == Path.size())
    Path.push_back({0, Count});
  return Path[Depth++].Taken;
}

std::optional<uint64_t> InputSearch::next(unsigned Number) {
  const Input &Wanted = Inputs[Number];
  if (Given[Number].empty() && !Asked[Number])
    Used.push_back(Number);
  size_t Occurrence = Wanted.IsPure ? 0 : Asked[Number]++;
  if (Occurrence < Given[Number].size())
    return Given[Number][Occurrence];
  // Inlining makes invokes of plain calls, and those are taken to return.
  if (Wanted.Kind == Input::Throws && !IsFirst)
    return 0;
  std::optional<size_t> Chosen = choose(Number, Occurrence);
  if (!Chosen)
    return std::nullopt;
  return Given[Number].emplace_back(Wanted.Values[*Chosen]);
}

std::string InputSearch::describeRun() const {
  constexpr size_t MostValues = 8;
  std::vector<std::string> Parts;
  for (unsigned Number : Used) {
    const Input &Each = Inputs[Number];
    std::string Part =
        Each.Kind == Input::Argument
            ? cat("argument ", Each.Index, " =")
            : cat(Each.Function,
                  Each.Kind == Input::Result ? "() =" : "() throws =");
    for (uint64_t Value : ArrayRef(Given[Number]).take_front(MostValues))
      Part += cat(" ", int64_t(Value));
    Parts.push_back(std::move(Part));
  }
  return llvm::join(Parts, ", ");
}

uint64_t InputSearch::wordAt(uint64_t Address) {
  Random Rng(Address << 32 | Runs);
  uint64_t Pointer = AddressBook::Heap + Rng.below(256) * 256;
  if (!IsSampling)
    return Pointer;
  // Nothing says what type a word will be read as. A run in which most are of
  // one kind gets further than one with a mix.
  switch (Runs % 6) {
  case 0:
  case 1:
    return Rng.percent(20)                       ? 0
           : !Callees.empty() && Rng.percent(40) ? Rng.element(Callees)
                                                 : Pointer;
  case 2:
    return Rng.below(Rng.pick({2, 4, 16})) * 0x100000001 ^ Rng.below(2);
  case 3:
    return Rng.next() & Rng.pick<uint64_t>({0x0303030303030303, ~uint64_t(0)});
  default:
    return Rng.pick<uint64_t>({0, Rng.below(4), Rng.below(16), Pointer,
                               Rng.below(4) << 32 | Rng.below(16)});
  }
}

} // namespace miscount::linked
