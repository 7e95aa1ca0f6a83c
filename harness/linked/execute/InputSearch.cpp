#include "harness/linked/execute/InputSearch.h"
#include "support/Random.h"

namespace miscount::linked {

bool InputSearch::startRun() {
  for (std::vector<uint64_t> &Values : Given)
    Values.clear();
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
  std::fill(Asked.begin(), Asked.end(), 0);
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

uint64_t InputSearch::wordAt(uint64_t Address) {
  if (!IsSampling)
    return 0;
  // Flags, small counts and pointers are what branches look for.
  Random Rng(Address << 32 | Runs);
  return Rng.pick<uint64_t>(
      {0, Rng.below(4), Rng.below(4) << 32 | Rng.below(16),
       AddressBook::Outside + Rng.below(64) * 256, Rng.next()});
}

} // namespace miscount::linked
