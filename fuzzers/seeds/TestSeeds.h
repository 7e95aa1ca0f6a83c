// Lit tests as seeds. They are read in place, when a recipe first names them.
#pragma once

#include "fuzzers/seeds/SeedRecipe.h"
#include "harness/Session.h"

namespace miscount {

class TestSeeds {
public:
  TestSeeds() = default;
  explicit TestSeeds(ArrayRef<std::string> Paths);

  bool empty() const { return Folders.empty(); }
  /// With true weights. Absent if the test has no command of opt that is
  /// understood, or nothing that takes weights.
  std::optional<Case> caseOf(const SeedRecipe &Recipe, Session &S) const;

private:
  const std::vector<Case> &commandsOf(const TestPick &Pick,
                                      Harness &LLVM) const;

  std::vector<std::vector<std::string>> Folders;
  /// The commands of the tests that were read last, by path.
  mutable llvm::StringMap<std::vector<Case>> Read;
  mutable size_t ReadBytes = 0;
};

} // namespace miscount
