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

SeedRecipe SeedRecipe::ofAnyTest(Random &Rng) {
  auto Any = [&] { return uint32_t(Rng.next()); };
  return {0, {}, {{Any(), Any(), Any(), Any()}}, Any()};
}

void SeedRecipe::mutateTest(const std::optional<SeedRecipe> &Other,
                            Random &Rng) {
  SeedRecipe Fresh = ofAnyTest(Rng);
  TestPick Any = Fresh.Tests[0], Own = Tests[0];
  switch (Rng.below(10)) {
  case 0:
    *this = Fresh;
    return;
  case 1:
    // What is near a test that has found something may find more.
    *this = Fresh;
    Tests[0].Folder = Own.Folder;
    return;
  case 2:
    Tests[0] = {Own.Folder, Own.File, Any.Command, Any.Function};
    return;
  case 3:
  case 4:
    Tests.resize(Rng.between(1, std::min<size_t>(Tests.size(), 2)));
    Tests.push_back(Other && !Other->Tests.empty() ? Other->Tests[0] : Any);
    return;
  case 5:
    Training = Fresh.Training;
    return;
  default:
    llvm::erase_if(Edits, [&](const SeedEdit &) { return Rng.percent(20); });
    Edits.push_back(
        {Rng.percent(15)
             ? Rng.pick({SeedEdit::CopyInstruction, SeedEdit::AddPass})
             : SeedEdit::Kind(Rng.between(SeedEdit::ChangeConstant,
                                          SeedEdit::ShareCondition)),
         Any.File, Any.Function});
    Training = Rng.percent(50) ? Training : Fresh.Training;
  }
}

void SeedRecipe::mutate(const std::optional<SeedRecipe> &Other, Random &Rng) {
  if (!Tests.empty())
    return mutateTest(Other, Rng);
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
