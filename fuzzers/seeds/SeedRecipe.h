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
    // These change what the code does, and so are for tests, which are trained
    // afterwards.
    ChangeConstant,
    ChangePredicate,
    SwapWays,
    AddCall,
    ShareCondition,
  };

  Kind What = CopyInstruction;
  /// Both are taken modulo what there is.
  uint32_t Where = 0, How = 0;

  void map(Fields &F) {
    F.number(1, What, ShareCondition);
    F.number(2, Where, UINT32_MAX);
    F.number(3, How, UINT32_MAX);
  }
};

/// One function of a lit test, under one of its commands. Each number is taken
/// modulo what there is. The folder comes first, as a few have most tests.
struct TestPick {
  uint32_t Folder = 0, File = 0, Command = 0, Function = 0;

  void map(Fields &F) {
    F.number(1, Folder, UINT32_MAX);
    F.number(2, File, UINT32_MAX);
    F.number(3, Command, UINT32_MAX);
    F.number(4, Function, UINT32_MAX);
  }
  auto tie() const { return std::tie(Folder, File, Command, Function); }
};

struct SeedRecipe {
  /// A hash of the seed.
  uint64_t Seed = 0;
  std::vector<SeedEdit> Edits;
  /// In place of a seed: the test that gives the code and the first passes,
  /// and those whose passes follow.
  std::vector<TestPick> Tests{};
  /// For a test, the seed of its weights.
  uint32_t Training = 0;

  void map(Fields &F) {
    F.number(1, Seed, UINT64_MAX);
    F.records(2, Edits, 0, 12);
    F.records(3, Tests, 0, 3);
    F.number(4, Training, UINT32_MAX);
  }

  /// Absent for the model of a generated case.
  static std::optional<SeedRecipe> in(const Model &M);
  static SeedRecipe ofAnyTest(Random &Rng);
  Model model(Target Kind) const;
  /// May take edits from \p Other.
  void mutate(const std::optional<SeedRecipe> &Other, Random &Rng);

private:
  void mutateTest(const std::optional<SeedRecipe> &Other, Random &Rng);
};

} // namespace miscount
