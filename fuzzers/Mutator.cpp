#include "fuzzers/Mutator.h"
#include "cases/Lower.h"
#include "cases/TargetDefinition.h"
#include "fuzzers/generators/Generator.h"
#include "fuzzers/seeds/SeedRecipe.h"

namespace miscount {

std::optional<NodePlace> pickNode(Node &Root, Random &Rng) {
  if (Root.Children.empty())
    return std::nullopt;
  NodePlace Place{&Root, Rng.below(Root.Children.size())};
  while (!Place.node().Children.empty() && Rng.percent(75)) {
    Place.Path += char(Place.node().Tag);
    Place.Parent = &Place.node();
    Place.Index = Rng.below(Place.Parent->Children.size());
  }
  return Place;
}

bool graft(Model &M, const Model &Donor, Random &Rng) {
  Node Source = Donor.Root;
  std::optional<NodePlace> Part = pickNode(Source, Rng);
  if (!Part)
    return false;
  auto WithTag = [&](Node &Record, uint8_t Tag) {
    std::vector<size_t> Indices;
    for (auto [Index, Child] : llvm::enumerate(Record.Children))
      if (Child.Tag == Tag)
        Indices.push_back(Index);
    return Indices;
  };
  Node *Parent = &M.Root;
  for (char Tag : Part->Path) {
    std::vector<size_t> Indices = WithTag(*Parent, Tag);
    if (Indices.empty())
      return false;
    Parent = &Parent->Children[Rng.element(Indices)];
  }
  // Of a field that stands twice the first counts, so inserting sets it too.
  std::vector<size_t> Rivals = WithTag(*Parent, Part->node().Tag);
  auto At =
      Parent->Children.begin() + (Rivals.empty() ? 0 : Rng.element(Rivals));
  if (!Rivals.empty() && Rng.percent(50))
    *At = std::move(Part->node());
  else
    Parent->Children.insert(At, std::move(Part->node()));
  return true;
}

/// Each mutator of \p T, as often as its weight says.
static std::vector<bool (*)(Model &, Random &)> mutatorsOf(Target T) {
  std::vector<WeightedMutator> Listed = {
#define MISCOUNT_MUTATOR(Name, Weight) {Name, Weight},
#include "fuzzers/Mutators.def"
  };
  llvm::append_range(Listed, definitionOf(T).Mutators);
  std::vector<bool (*)(Model &, Random &)> Repeated;
  for (const auto &[Mutate, Weight] : Listed)
    Repeated.insert(Repeated.end(), Weight, Mutate);
  return Repeated;
}

Model mutate(Model M, Random &Rng) {
  // Coverage alone drifts towards cases that no oracle can judge, such as noisy
  // profiles. Fresh ones keep the mix that the generator aims for.
  if (M.Root.Children.empty() || Rng.percent(definitionOf(M.Kind).FreshPercent))
    return generate(M.Kind, Rng);
  auto Mutators = mutatorsOf(M.Kind);
  for (unsigned Left = Rng.between(1, 3), Tries = 20; Left && Tries--;)
    Left -= Rng.element(Mutators)(M, Rng);
  return normalized(M);
}

std::string mutateBytes(Target Kind, StringRef Bytes, StringRef Other,
                        Random &Rng) {
  Model Child{Kind, decode(Bytes, Kind).Root};
  if (std::optional<SeedRecipe> Recipe = SeedRecipe::in(Child)) {
    Recipe->mutate(SeedRecipe::in(decode(Other, Kind)), Rng);
    return encode(Recipe->model(Kind));
  }
  if (!Other.empty())
    graft(Child, decode(Other, Kind), Rng);
  return encode(mutate(std::move(Child), Rng));
}

} // namespace miscount
