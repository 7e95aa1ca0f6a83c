// The model of a case that comes from a user's seed: which seed, and what is
// changed in it. The seed itself is too large for an engine's input.
#pragma once

#include "cases/Model.h"
#include "support/Random.h"

namespace miscount {

struct SeedEdit {
  enum Kind : uint8_t {
    /// Repeats a call or an access, location and all.
    CopyInstruction,
    /// Moves a function's code down from some line on.
    MoveLines,
    ChangeCount,
    ScaleCounts,
    DropRecord,
    ChangeFormat,
    AddPass,
    AddOption,
  };

  Kind What = CopyInstruction;
  /// Both are taken modulo what there is.
  uint32_t Where = 0, How = 0;

  void map(Fields &F) {
    F.number(1, What, AddOption);
    F.number(2, Where, UINT32_MAX);
    F.number(3, How, UINT32_MAX);
  }
};

struct SeedRecipe {
  /// A hash of the seed.
  uint64_t Seed = 0;
  std::vector<SeedEdit> Edits;

  void map(Fields &F) {
    F.number(1, Seed, UINT64_MAX);
    F.records(2, Edits, 0, 12);
  }

  /// Absent for the model of a generated case.
  static std::optional<SeedRecipe> in(const Model &M);
  Model model(Target Kind) const;
  /// May take edits from \p Other.
  void mutate(const std::optional<SeedRecipe> &Other, Random &Rng);
};

} // namespace miscount
