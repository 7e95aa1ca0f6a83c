// What a user brings to fuzzing: options, passes, plugins and seeds.
#pragma once

#include "fuzzers/seeds/TestSeeds.h"

namespace miscount {

struct UserSetup {
  FlagList Flags;
  std::string Passes;
  /// The folders of stored cases, each named by its SeedRecipe::Seed. With any,
  /// no case is generated.
  std::vector<std::string> SeedFolders;
  /// A file with the paths of lit tests, each ended by a zero; or empty.
  std::string TestList{};

  bool hasSeeds() const { return !SeedFolders.empty() || !TestList.empty(); }

  /// Only then is a model all that it takes to make its case again.
  bool empty() const { return Flags.empty() && Passes.empty() && !hasSeeds(); }

  /// Reads the seeds, which the campaign has just written.
  Error loadSeeds();

  /// Absent if \p M is of a seed that this run lacks, or of none although the
  /// run has seeds.
  std::optional<Case> caseOf(const Model &M, Session &S) const;
  /// Gives a generated case the options and the passes.
  void applyTo(Case &C) const;

  std::map<uint64_t, Case> Seeds;
  TestSeeds Tests{};
};

} // namespace miscount
