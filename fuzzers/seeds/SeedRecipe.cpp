#include "fuzzers/seeds/SeedRecipe.h"

namespace miscount {

/// No target's own model uses this one.
static constexpr uint8_t RecipeTag = 127;

std::optional<SeedRecipe> SeedRecipe::in(const Model &M) {
  // Bytes without a header decode to any tags.
  ArrayRef<Node> Parts = M.Root.Children;
  if (Parts.size() != 1 || Parts[0].Tag != RecipeTag || !Parts[0].IsRecord)
    return std::nullopt;
  return Fields::read<SeedRecipe>(Parts[0]);
}

Model SeedRecipe::model(Target Kind) const {
  return {Kind, {0, true, 0, {Fields::write(*this, RecipeTag)}}};
}

void SeedRecipe::mutate(const std::optional<SeedRecipe> &Other, Random &Rng) {
  if (Other && Other->Seed == Seed)
    llvm::copy_if(Other->Edits, std::back_inserter(Edits),
                  [&](const SeedEdit &) { return Rng.percent(50); });
  // Without this, every case would soon be far from what the user builds.
  llvm::erase_if(Edits, [&](const SeedEdit &) { return Rng.percent(20); });
  if (!Edits.empty() && Rng.percent(30)) {
    Rng.element(Edits).How = Rng.next();
    return;
  }
  for (unsigned Left = Rng.between(1, 3); Left; --Left)
    Edits.insert(Edits.begin() + Rng.below(Edits.size() + 1),
                 {SeedEdit::Kind(Rng.between(0, SeedEdit::AddOption)),
                  uint32_t(Rng.next()), uint32_t(Rng.next())});
}

} // namespace miscount
