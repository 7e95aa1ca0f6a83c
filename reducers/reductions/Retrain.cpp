// Folds branches and profiles the result anew. Counts that have to add up no
// longer do once a path is gone, and no single change to them repairs that.
#include "cases/training/TrainingRun.h"
#include "reducers/Reduction.h"

namespace miscount {

void retrain(Case &C, Picker &Pick) {
  // Only a text profile can be trained anew.
  std::optional<Profile> Old =
      llvm::expectedToOptional(Profile::parse(C.Profile));
  // Only a profile with the counts of several blocks has sums to keep.
  if (C.Modules.size() != 1 || !Old || Old->isContextSensitive() ||
      llvm::none_of(Old->Functions,
                    [](const Samples &S) { return S.Body.size() > 3; }))
    return;
  std::string Before = C.Modules[0];
  foldBranches(C, Pick);
  if (C.Modules[0] == Before)
    return;

  std::vector<TrainingRoot> Roots;
  for (const Samples &S : Old->Functions)
    Roots.push_back({S.Name, std::max<uint64_t>(S.Head, 100)});
  ProfileRecipe Recipe;
  Recipe.ByProbe = Old->isProbeBased();
  ir::Module M(C.Modules[0]);
  if (!M.problem().empty())
    return;
  llvm::erase_if(Roots, [&](const TrainingRoot &Root) {
    const ir::Function *F = M.function(Root.Function);
    return !F || F->Blocks.empty();
  });
  C.Profile = recordProfile(M, simulateTraining(M, Roots, Recipe.Seed), Recipe,
                            C.Flags.isOn("enable-fs-discriminator"))
                  .text();
}

} // namespace miscount
